// Bug: Dijkstra does not skip stale entries, so a hub improved many times is rescanned each time.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
using ll = long long;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> flights(n + 1);
    for (int u, v, w; m--;) {
        cin >> u >> v >> w;
        flights[u].push_back({v, w});
    }
    vector<ll> price(n + 1, -1);
    priority_queue<pair<ll, int>> todo;
    price[1] = 0;
    todo.push({0, 1});
    while (!todo.empty()) {
        int u = todo.top().second;
        todo.pop();
        for (auto [v, w] : flights[u])
            if (price[v] < 0 || price[u] + w < price[v]) {
                price[v] = price[u] + w;
                todo.push({-price[v], v});
            }
    }
    for (int u = 1; u <= n; u++) cout << price[u] << " \n"[u == n];
}
