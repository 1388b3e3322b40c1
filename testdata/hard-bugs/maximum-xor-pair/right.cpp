#include <algorithm>
#include <iostream>
using namespace std;
int child[1600000][2];
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, nodes = 1, best = 0;
    cin >> n;
    while (n--) {
        int x, here = 0, other = 0, value = 0;
        cin >> x;
        for (int i = 29; i >= 0; i--) {
            int bit = x >> i & 1;
            if (!child[here][bit]) child[here][bit] = nodes++;
            here = child[here][bit];
            int differs = child[other][bit ^ 1] != 0;
            value |= differs << i;
            other = child[other][bit ^ differs];
        }
        best = max(best, value);
    }
    cout << best << '\n';
}
