// Prints n and then n numbers, or a random tree of n vertices: generator array|tree N SEED
#include "testlib.h"

int main(int argc, char* argv[]) {
    registerGen(argc, argv, 1);
    const int n = opt<int>(2);
    std::printf("%d\n", n);
    if (opt<std::string>(1) == "array") {
        for (int i = 1; i <= n; i++) std::printf("%d%c", rnd.next(1, 1000000000), i < n ? ' ' : '\n');
        return 0;
    }
    const std::vector<int> labels = rnd.perm(n, 1);
    std::vector<std::pair<int, int>> edges;
    for (int i = 1; i < n; i++) edges.emplace_back(labels[i], labels[rnd.next(i)]);
    shuffle(edges.begin(), edges.end());
    for (const auto& [u, v] : edges) std::printf("%d %d\n", u, v);
}
