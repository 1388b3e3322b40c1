// Letters the odd row from the blocks' own alphabet, so the two clash where they meet.
#include "../tiling.h"

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        if (!can_tile(n, m, k)) {
            puts("NO");
            continue;
        }
        puts("YES");
        for (int row = 0; row < n; row++) {
            for (int col = 0; col < m; col++) {
                bool in_odd_row = n % 2 && row == n - 1;
                putchar(in_odd_row ? "ac"[col / 2 % 2] : letter(n, m, k, row, col));
            }
            putchar('\n');
        }
    }
}
