#include <iostream>
#include <numeric>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int count = 0;
    std::cin >> count;
    std::vector<long long> numbers(count);
    for (auto &number : numbers) std::cin >> number;
    std::cout << std::accumulate(numbers.begin(), numbers.end(), 0LL) << '\n';
}
