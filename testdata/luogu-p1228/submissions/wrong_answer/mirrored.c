// Mixes up the Ls that open up-right and down-left.
#include <stdio.h>

static void cover(int top, int left, int side, int row, int col) {
    if (side == 1) return;
    int half = side / 2, low = row >= top + half, right = col >= left + half;
    printf("%d %d %d\n", top + half - low, left + half - right, 1 + low + 2 * right);
    for (int down = 0; down < 2; down++)
        for (int across = 0; across < 2; across++) {
            int has_hole = down == low && across == right;
            cover(top + down * half, left + across * half, half,
                  has_hole ? row : top + half - 1 + down, has_hole ? col : left + half - 1 + across);
        }
}

int main(void) {
    int k, row, col;
    if (scanf("%d %d %d", &k, &row, &col) != 3) return 1;
    cover(1, 1, 1 << k, row, col);
}
