#include <cstdlib>
#include <iostream>

int main(int count, char **words) {
    std::srand(count > 1 ? std::atoi(words[1]) : 1);
    std::cout << "3\n" << std::rand() % 100 << ' ' << std::rand() % 100 << ' ' << std::rand() % 100 << '\n';
}
