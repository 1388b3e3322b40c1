// Divides by the blocks in a band, of which a single column has none.
#include "../tiling.h"

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        if (k / (m / 2) > n) puts("NO");
        else answer(n, m, k);
    }
}
