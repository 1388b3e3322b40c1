// Bug: multiset::count is linear in the number of copies, which is slow when one item piles up.
#include <algorithm>
#include <iostream>
#include <set>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int q, left = 0;
    cin >> q;
    multiset<int> stock;
    while (q--) {
        char op;
        int x;
        cin >> op >> x;
        if (op == '+') stock.insert(x), left++;
        else if (op == '?') cout << stock.count(x) << '\n';
        else if (auto it = stock.find(x); it != stock.end()) stock.erase(it), left--;
    }
    cout << left << '\n';
}
