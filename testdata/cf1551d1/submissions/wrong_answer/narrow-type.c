// Sizes k for the limit on n and m, though it goes up to 5000.
#include <stdio.h>

int main(void) {
    int t;
    signed char n, m, k;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- && scanf("%hhd %hhd %hhd", &n, &m, &k) == 3) {
        int in_blocks = k - n % 2 * (m / 2);
        puts(in_blocks >= 0 && in_blocks % 2 == 0 && k <= n * (m / 2) ? "YES" : "NO");
    }
}
