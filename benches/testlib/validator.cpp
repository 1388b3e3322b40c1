// Validates what generator.cpp prints. Built with -DTREE it expects the tree.
#include <numeric>

#include "testlib.h"

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    const int n = inf.readInt(1, 200000, "n");
    inf.readEoln();
#ifdef TREE
    std::vector<int> parent(n + 1);
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](int v) {
        while (parent[v] != v) v = parent[v] = parent[parent[v]];
        return v;
    };
    for (int i = 1; i < n; i++) {
        const int u = root(inf.readInt(1, n, "u"));
        inf.readSpace();
        const int v = root(inf.readInt(1, n, "v"));
        inf.readEoln();
        ensure(u != v);
        parent[u] = v;
    }
#else
    inf.readInts(n, 1, 1000000000, "a");
    inf.readEoln();
#endif
    inf.readEof();
}
