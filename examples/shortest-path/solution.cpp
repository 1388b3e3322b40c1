// Passes the sample, and has one bug for `gridjudge fuzz` to find.
#include <iostream>
#include <queue>
#include <vector>

int main() {
    int n = 0, m = 0, u = 0, v = 0, weight = 0;
    std::cin >> n >> m;
    std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
    while (m-- > 0 && std::cin >> u >> v >> weight) {
        edges[u].emplace_back(v, weight);
        edges[v].emplace_back(u, weight);
    }
    std::vector<long long> distance(n + 1, -1);
    std::priority_queue<std::pair<long long, int>> nearest;
    nearest.emplace(distance[1] = 0, 1);
    while (!nearest.empty()) {
        const int vertex = nearest.top().second;
        nearest.pop();
        for (const auto &[next, length] : edges[vertex]) {
            if (distance[next] >= 0) continue;
            distance[next] = distance[vertex] + length;
            nearest.emplace(-distance[next], next);
        }
    }
    std::cout << distance[n] << '\n';
}
