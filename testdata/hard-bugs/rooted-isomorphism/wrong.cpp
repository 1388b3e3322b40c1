// Bug: trees are compared by the depth, size and degree of their vertices, which can all coincide.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
vector<vector<int>> shape(int n) {
    vector<int> parent(n + 1), depth(n + 1), size(n + 1, 1), degree(n + 1);
    for (int v = 2; v <= n; v++) {
        cin >> parent[v];
        depth[v] = depth[parent[v]] + 1;
        degree[parent[v]]++;
    }
    vector<vector<int>> profile;
    for (int v = n; v >= 1; v--) {
        size[parent[v]] += size[v];
        profile.push_back({depth[v], size[v], degree[v]});
    }
    sort(profile.begin(), profile.end());
    return profile;
}
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    auto first = shape(n), second = shape(n);
    cout << (first == second ? "YES" : "NO") << '\n';
}
