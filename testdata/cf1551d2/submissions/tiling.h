// A right solution in parts, for the programs here to put together wrongly.
#include <stdio.h>
#include <stdlib.h>

static inline int next_int(void) {
    int value;
    if (scanf("%d", &value) != 1) exit(1);
    return value;
}

static inline int can_tile(int n, int m, int k) {
    int in_blocks = k - n % 2 * (m / 2);
    return in_blocks >= 0 && in_blocks % 2 == 0 && k <= n * (m / 2);
}

static inline char letter(int n, int m, int k, int row, int col) {
    if (n % 2 && row == n - 1) return "xy"[col / 2 % 2];
    if (m % 2 && col == m - 1) return "xy"[row / 2 % 2];
    int is_flat = row / 2 * (m / 2) + col / 2 < (k - n % 2 * (m / 2)) / 2;
    return "abcd"[(row / 2 + col / 2) % 2 * 2 + (is_flat ? row : col) % 2];
}

static inline void answer(int n, int m, int k) {
    puts(can_tile(n, m, k) ? "YES" : "NO");
    for (int row = 0; row < n && can_tile(n, m, k); row++) {
        for (int col = 0; col < m; col++) putchar(letter(n, m, k, row, col));
        putchar('\n');
    }
}
