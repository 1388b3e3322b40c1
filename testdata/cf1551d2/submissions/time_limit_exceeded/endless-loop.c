// Counts k down in twos until it is zero, which an odd k never is.
#include "../tiling.h"

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        if (n % 2 == 0 && m % 2 == 0) {
            for (volatile unsigned long long left = k; left != 0;) left = left - 2;
        }
        answer(n, m, k);
    }
}
