// Does not clear the grid between cases, so a narrower board shows the last one's letters.
#include "../tiling.h"

static char grid[100][101];

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        if (!can_tile(n, m, k)) {
            puts("NO");
            continue;
        }
        puts("YES");
        for (int row = 0; row < n; row++) {
            for (int col = 0; col < m; col++) grid[row][col] = letter(n, m, k, row, col);
            puts(grid[row]);
        }
    }
}
