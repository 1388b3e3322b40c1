#include <iostream>
#include <string>
using namespace std;
int main() {
    string s, left;
    cin >> s;
    for (char c : s) {
        char top = left.empty() ? ' ' : left.back();
        if ((top == '(' && c == ')') || (top == '[' && c == ']')) left.pop_back();
        else left.push_back(c);
    }
    cout << left.size() << '\n';
}
