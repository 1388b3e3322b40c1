// Leaves no room for the zero that ends a row of 100 letters.
#include "../tiling.h"

enum { WIDTH = 100 };
static char grid[101 * WIDTH];

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        if (!can_tile(n, m, k)) {
            puts("NO");
            continue;
        }
        puts("YES");
        for (int row = 0; row < n; row++) {
            char *line = grid + row * WIDTH;
            for (int col = 0; col < m; col++) line[col] = letter(n, m, k, row, col);
            line[m] = 0;
        }
        for (int row = 0; row < n; row++) puts(grid + row * WIDTH);
    }
}
