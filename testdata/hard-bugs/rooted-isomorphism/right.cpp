#include <algorithm>
#include <iostream>
#include <map>
#include <vector>
using namespace std;
map<vector<int>, int> names;
int shape(int n) {
    vector<int> parent(n + 1);
    for (int v = 2; v <= n; v++) cin >> parent[v];
    vector<vector<int>> below(n + 1);
    for (int v = n; v >= 1; v--) {
        sort(below[v].begin(), below[v].end());
        int fresh = names.size();
        below[parent[v]].push_back(names.emplace(below[v], fresh).first->second);
    }
    return below[0][0];
}
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    int first = shape(n), second = shape(n);
    cout << (first == second ? "YES" : "NO") << '\n';
}
