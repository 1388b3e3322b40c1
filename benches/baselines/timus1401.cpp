// Also solves `tromino`, whose format is the same.
#include "cover.h"

int main() {
    const int side = read_and_cover();
    for (int row = 0; row < side; row++) {
        for (int col = 0; col < side; col++) std::printf(col ? " %d" : "%d", board[row][col]);
        std::printf("\n");
    }
}
