// Bug: only ten bits from each exponent are cleared, so the carry of 1024 equal terms survives a case.
#include <iostream>
#include <vector>
using namespace std;
bool bit[1000100];
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        int n, ones = 0;
        cin >> n;
        vector<int> a(n);
        for (int &x : a) {
            cin >> x;
            int i = x;
            for (; bit[i]; i++) bit[i] = false, ones--;
            bit[i] = true, ones++;
        }
        cout << ones << '\n';
        for (int x : a)
            for (int i = x; i < x + 10; i++) bit[i] = false;
    }
}
