// Turns a board with an odd number of rows on its side, and prints it that way.
#include "../tiling.h"

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        if (n % 2) answer(m, n, n * m / 2 - k);
        else answer(n, m, k);
    }
}
