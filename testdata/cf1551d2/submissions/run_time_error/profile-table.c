// Keeps a table with an entry for each subset of the columns.
#include "../tiling.h"

int main(void) {
    for (int t = next_int(); t > 0; t--) {
        int n = next_int(), m = next_int(), k = next_int();
        if (can_tile(n, m, k)) {
            size_t profiles = (size_t)1 << (m < 27 ? m : 27);
            volatile char *seen = malloc(profiles);
            for (size_t at = 0; at < profiles; at += 4096) seen[at] = 0;
            free((void *)seen);
        }
        answer(n, m, k);
    }
}
