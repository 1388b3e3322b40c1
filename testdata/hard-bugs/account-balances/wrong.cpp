// Bug: 0x3f3f3f3f marks an unused account, but deposits can add up to exactly that balance.
#include <iostream>
#include <vector>
using namespace std;
using ll = long long;
const ll UNUSED = 0x3f3f3f3f;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<ll> balance(n + 1, UNUSED);
    for (int account, x; q--;) {
        cin >> account >> x;
        if (balance[account] == UNUSED) balance[account] = 0;
        balance[account] += x;
    }
    for (int i = 1; i <= n; i++) {
        if (balance[i] != UNUSED) cout << balance[i] << '\n';
        else cout << "unused\n";
    }
}
