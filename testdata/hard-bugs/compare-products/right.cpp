#include <iostream>
#include <vector>
using namespace std;
using ll = long long;
vector<ll> product(int factors) {
    vector<ll> digits(101);
    digits.back() = 1;
    while (factors--) {
        ll x, carry = 0;
        cin >> x;
        for (int i = 100; i >= 0; i--) {
            carry += digits[i] * x;
            digits[i] = carry % 1000000;
            carry /= 1000000;
        }
    }
    return digits;
}
int main() {
    int n, m;
    cin >> n >> m;
    auto a = product(n);
    auto b = product(m);
    cout << (a < b ? '<' : a == b ? '=' : '>') << '\n';
}
