// The rules of benches/outputs.rs as testlib checkers: a grid with -DGRID, else an ordering.
#include "testlib.h"

int main(int argc, char* argv[]) {
    registerTestlibCmd(argc, argv);
    const int n = inf.readInt();
#ifdef GRID
    std::vector<std::string> rows(n);
    for (auto& row : rows) {
        row = ouf.readToken();
        if (row.size() != 1000) quitf(_pe, "a row has the wrong length");
        for (const char letter : row) ouf.ensuref(letter >= 'a' && letter <= 'z', "a bad letter");
    }
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < 1000; c++) {
            const char own = rows[r][c];
            const int equal = (r > 0 && rows[r - 1][c] == own) + (c > 0 && rows[r][c - 1] == own) +
                              (r + 1 < n && rows[r + 1][c] == own) + (c < 999 && rows[r][c + 1] == own);
            if (equal != 1) quitf(_wa, "a cell is in no domino");
        }
    }
#else
    const std::vector<int> a = inf.readInts(n, 1, 1000000000, "a");
    const std::vector<int> p = ouf.readInts(n, 1, n, "p");
    std::vector<bool> seen(n + 1);
    for (int i = 0; i < n; i++) {
        if (seen[p[i]]) quitf(_wa, "an index repeats");
        seen[p[i]] = true;
        if (i > 0 && a[p[i - 1] - 1] > a[p[i] - 1]) quitf(_wa, "not in order");
    }
#endif
    quitf(_ok, "accepted");
}
