// A typical contest solution: fill a grid, then print it a character at a time.
#include <cstdio>
#include <iostream>

static char grid[100][100];

static void fill(int n, int m, int flat_blocks) {
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < m; col++) {
            const bool is_flat = row / 2 * (m / 2) + col / 2 < flat_blocks;
            if (n % 2 && row == n - 1) grid[row][col] = "xy"[col / 2 % 2];
            else if (m % 2 && col == m - 1) grid[row][col] = "xy"[row / 2 % 2];
            else grid[row][col] = "abcd"[(row / 2 + col / 2) % 2 * 2 + (is_flat ? row : col) % 2];
        }
    }
}

int main() {
    int t, n, m, k;
    std::cin >> t;
    while (t-- > 0 && std::cin >> n >> m >> k) {
        const int in_blocks = k - n % 2 * (m / 2);
        if (in_blocks < 0 || in_blocks % 2 || k > n * (m / 2)) {
            std::puts("NO");
            continue;
        }
        std::puts("YES");
        fill(n, m, in_blocks / 2);
        for (int row = 0; row < n; row++) {
            for (int col = 0; col < m; col++) std::putchar(grid[row][col]);
            std::putchar('\n');
        }
    }
}
