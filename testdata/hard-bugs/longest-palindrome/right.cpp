#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
int main() {
    string s, t = "#";
    cin >> s;
    for (char c : s) t += c, t += '#';
    int n = t.size();
    vector<int> radius(n);
    for (int i = 0, centre = 0, end = 0; i < n; i++) {
        int r = i < end ? min(end - i, radius[2 * centre - i]) : 0;
        while (i - r > 0 && i + r + 1 < n && t[i - r - 1] == t[i + r + 1]) r++;
        radius[i] = r;
        if (i + r > end) centre = i, end = i + r;
    }
    cout << *max_element(radius.begin(), radius.end()) << '\n';
}
