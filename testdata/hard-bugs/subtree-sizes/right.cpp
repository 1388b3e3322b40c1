#include <iostream>
#include <vector>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<vector<int>> adjacent(n + 1);
    for (int i = 1, u, v; i < n; i++) {
        cin >> u >> v;
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    vector<int> order{1}, parent(n + 1), size(n + 1, 1);
    for (int i = 0; i < n; i++) {
        int u = order[i];
        for (int v : adjacent[u])
            if (v != parent[u]) parent[v] = u, order.push_back(v);
    }
    for (int i = n - 1; i > 0; i--) size[parent[order[i]]] += size[order[i]];
    for (int u = 1; u <= n; u++) cout << size[u] << " \n"[u == n];
}
