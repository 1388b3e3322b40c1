// Bug: a prime factor of p - 1 above 32000 is left over by trial division and never tested.
#include <iostream>
using namespace std;
using ll = long long;
ll power(ll base, int exponent, int p) {
    ll result = 1;
    for (; exponent > 0; exponent /= 2, base = base * base % p)
        if (exponent % 2) result = result * base % p;
    return result;
}
bool generates(int g, int p) {
    int rest = p - 1;
    for (int d = 2; d <= 32000; d++) {
        if (rest % d != 0) continue;
        if (power(g, (p - 1) / d, p) == 1) return false;
        while (rest % d == 0) rest /= d;
    }
    return true;
}
int main() {
    int t;
    cin >> t;
    while (t--) {
        int p, g;
        cin >> p >> g;
        cout << (generates(g, p) ? "YES" : "NO") << '\n';
    }
}
