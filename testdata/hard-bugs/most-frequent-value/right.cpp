#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, best = 0;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    sort(a.begin(), a.end());
    for (int i = 0, start = 0; i < n; i++) {
        if (a[i] != a[start]) start = i;
        best = max(best, i - start + 1);
    }
    cout << best << '\n';
}
