// Bug: after trial division to 1e6 the square test looks at n itself instead of what is left of it.
#include <cmath>
#include <iostream>
using namespace std;
using ll = long long;
bool square(ll n) {
    ll root = llround(sqrt(n));
    return n > 1 && root * root == n;
}
bool squarefree(ll n) {
    ll rest = n;
    for (ll d = 2; d <= 1000000 && d <= rest; d++)
        if (rest % d == 0) {
            rest /= d;
            if (rest % d == 0) return false;
        }
    return !square(n);
}
int main() {
    int t;
    cin >> t;
    while (t--) {
        ll n;
        cin >> n;
        cout << (squarefree(n) ? "YES" : "NO") << '\n';
    }
}
