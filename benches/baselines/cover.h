// The textbook recursion for the board cover, on a 2D array.
#pragma once

#include <cstdio>

static int board[1024][1024];
static int tiles;

static void cover(int top, int left, int row, int col, int side) {
    if (side == 1) return;
    const int tile = ++tiles, half = side / 2;
    for (int down = 0; down < 2; down++) {
        for (int right = 0; right < 2; right++) {
            const int r = top + down * half, c = left + right * half;
            if (row >= r && row < r + half && col >= c && col < c + half) {
                cover(r, c, row, col, half);
            } else {
                const int y = top + half - 1 + down, x = left + half - 1 + right;
                board[y][x] = tile;
                cover(r, c, y, x, half);
            }
        }
    }
}

// Reads the input and covers the board. Returns its side, or 0 for bad input.
static int read_and_cover() {
    int k, row, col;
    if (std::scanf("%d %d %d", &k, &row, &col) != 3 || k < 0 || k > 10) return 0;
    cover(0, 0, row - 1, col - 1, 1 << k);
    return 1 << k;
}
