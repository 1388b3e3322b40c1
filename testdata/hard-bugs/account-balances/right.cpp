#include <iostream>
#include <vector>
using namespace std;
using ll = long long;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<ll> balance(n + 1);
    vector<bool> used(n + 1);
    for (int account, x; q--;) {
        cin >> account >> x;
        used[account] = true;
        balance[account] += x;
    }
    for (int i = 1; i <= n; i++) {
        if (used[i]) cout << balance[i] << '\n';
        else cout << "unused\n";
    }
}
