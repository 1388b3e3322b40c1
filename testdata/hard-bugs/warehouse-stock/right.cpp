#include <iostream>
#include <map>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int q, left = 0;
    cin >> q;
    map<int, int> stock;
    while (q--) {
        char op;
        int x;
        cin >> op >> x;
        if (op == '+') stock[x]++, left++;
        else if (op == '?') cout << stock[x] << '\n';
        else if (stock[x] > 0) stock[x]--, left--;
    }
    cout << left << '\n';
}
