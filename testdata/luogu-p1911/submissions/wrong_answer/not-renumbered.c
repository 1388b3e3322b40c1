// Prints the recursion's own numbers.
#include <stdio.h>

static int board[1024][1024], tiles;

static void cover(int top, int left, int side, int row, int col) {
    if (side == 1) return;
    int tile = ++tiles;
    for (int quadrant = 0, half = side / 2; quadrant < 4; quadrant++) {
        int r = top + quadrant / 2 * half, c = left + quadrant % 2 * half;
        int has_hole = row >= r && row < r + half && col >= c && col < c + half;
        int y = has_hole ? row : top + half - 1 + quadrant / 2;
        int x = has_hole ? col : left + half - 1 + quadrant % 2;
        if (!has_hole) board[y][x] = tile;
        cover(r, c, half, y, x);
    }
}

int main(void) {
    int k, row, col;
    if (scanf("%d %d %d", &k, &row, &col) != 3) return 1;
    cover(0, 0, 1 << k, row - 1, col - 1);
    for (int r = 0; r < 1 << k; r++)
        for (int c = 0; c < 1 << k; c++) printf("%d%c", board[r][c], c + 1 < 1 << k ? ' ' : '\n');
}
