#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<pair<string, string>> words(n);
    for (auto &[key, word] : words) {
        cin >> word;
        while (key.size() < 100) key += word;
        key.resize(100);
    }
    sort(words.begin(), words.end());
    for (auto &entry : words) cout << entry.second;
    cout << '\n';
}
