// Forgets that an odd column leaves less room for horizontal dominoes.
#include <stdio.h>

int main(void) {
    int t, n, m, k;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- && scanf("%d %d %d", &n, &m, &k) == 3) {
        if (n % 2) k -= m / 2;
        puts(k >= 0 && k % 2 == 0 ? "YES" : "NO");
    }
}
