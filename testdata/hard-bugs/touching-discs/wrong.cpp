// Bug: the distance is a double, which rounds a tiny gap between two huge discs down to nothing.
#include <cmath>
#include <iostream>
using namespace std;
using ll = long long;
int main() {
    ll x1, y1, r1, x2, y2, r2;
    cin >> x1 >> y1 >> r1 >> x2 >> y2 >> r2;
    ll dx = x1 - x2, dy = y1 - y2;
    double gap = sqrt(dx * dx + dy * dy) - (r1 + r2);
    cout << (gap > 0 ? "apart" : gap == 0 ? "touch" : "overlap") << '\n';
}
