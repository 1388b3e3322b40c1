// Bug: expanding around runs copes with one repeated letter but is quadratic on ababab.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;
int main() {
    string s;
    cin >> s;
    int n = s.size(), best = 0;
    for (int i = 0; i < n;) {
        int l = i, r = i;
        while (r + 1 < n && s[r + 1] == s[l]) r++;
        i = r + 1;
        while (l > 0 && r + 1 < n && s[l - 1] == s[r + 1]) l--, r++;
        best = max(best, r - l + 1);
    }
    cout << best << '\n';
}
