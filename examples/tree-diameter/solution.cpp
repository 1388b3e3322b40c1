// Passes the sample, and has one bug for `gridjudge fuzz` to find.
#include <algorithm>
#include <iostream>
#include <vector>

static std::vector<std::vector<int>> neighbours;

static int depth(int vertex, int parent) {
    int deepest = 0;
    for (int next : neighbours[vertex])
        if (next != parent) deepest = std::max(deepest, 1 + depth(next, vertex));
    return deepest;
}

int main() {
    int n = 0, u = 0, v = 0;
    std::cin >> n;
    neighbours.resize(n + 1);
    while (std::cin >> u >> v) {
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    std::cout << depth(1, 0) << '\n';
}
