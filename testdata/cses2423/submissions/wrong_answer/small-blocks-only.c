// Knows only boards that one way round of the 2x3 block fills.
#include <stdio.h>

static char letter(int along_two, int along_three) {
    int block = (along_two / 2 + along_three / 3) % 2;
    return "ABCD"[2 * block + (along_two % 2 + along_three % 3 >= 2)];
}

int main(void) {
    int t, n, m;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- && scanf("%d %d", &n, &m) == 2) {
        int flat = n % 2 == 0 && m % 3 == 0, upright = n % 3 == 0 && m % 2 == 0;
        puts(flat || upright ? "YES" : "NO");
        for (int row = 0; row < n && (flat || upright); row++) {
            for (int col = 0; col < m; col++) putchar(flat ? letter(row, col) : letter(col, row));
            putchar('\n');
        }
    }
}
