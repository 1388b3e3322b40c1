#include "cover.h"

static int number[1024 * 1024 / 3 + 1];

int main() {
    const int side = read_and_cover();
    int seen = 0;
    for (int row = 0; row < side; row++) {
        for (int col = 0; col < side; col++) {
            const int tile = board[row][col];
            if (tile != 0 && number[tile] == 0) number[tile] = ++seen;
            std::printf(col ? " %d" : "%d", number[tile]);
        }
        std::printf("\n");
    }
}
