// Passes the sample, and has one bug for `gridjudge fuzz` to find.
#include <algorithm>
#include <iostream>

int main() {
    int n = 0;
    long long best = 0, ending_here = 0, value = 0;
    std::cin >> n;
    while (n-- > 0 && std::cin >> value) {
        ending_here = std::max(value, ending_here + value);
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
