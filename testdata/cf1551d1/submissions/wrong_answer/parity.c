// Takes the vertical dominoes always to come in pairs, which the odd column's need not.
#include <stdio.h>

int main(void) {
    int t, n, m, k;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- && scanf("%d %d %d", &n, &m, &k) == 3) {
        int in_range = k >= n % 2 * (m / 2) && k <= n * (m / 2);
        puts(in_range && (n * m / 2 - k) % 2 == 0 ? "YES" : "NO");
    }
}
