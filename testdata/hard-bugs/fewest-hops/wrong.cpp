// Bug: BFS marks a vertex when it leaves the queue, so it is queued once per shortest path.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> adjacent(n + 1);
    for (int u, v; m--;) {
        cin >> u >> v;
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    vector<int> hops(n + 1, -1);
    queue<pair<int, int>> todo;
    todo.push({1, 0});
    while (!todo.empty()) {
        auto [u, steps] = todo.front();
        todo.pop();
        if (hops[u] < 0) hops[u] = steps;
        for (int v : adjacent[u])
            if (hops[v] < 0) todo.push({v, steps + 1});
    }
    for (int u = 1; u <= n; u++) cout << hops[u] << " \n"[u == n];
}
