#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> roads(n + 1);
    for (int u, v; m--;) {
        cin >> u >> v;
        roads[u].push_back(v);
    }
    vector<unsigned> ways(n + 1);
    ways[1] = 1;
    for (int u = 1; u <= n; u++)
        for (int v : roads[u]) ways[v] = min(2u, ways[v] + ways[u]);
    cout << (ways[n] == 0 ? "none" : ways[n] == 1 ? "one" : "many") << '\n';
}
