// Counts rows from 1 in an array of 100. The answers are right; only a sanitizer objects.
#include "../tiling.h"

static volatile char width[100];

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        for (int row = 1; row <= n; row++) width[row] = m;
        answer(n, m, k);
    }
}
