// Prints a single column two rows at a time, and never moves on.
#include "../tiling.h"

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        if (m == 1 && k == 0) {
            puts("YES");
            for (int row = 0; row < n;) puts(row % 4 ? "a\na" : "b\nb");
        } else {
            answer(n, m, k);
        }
    }
}
