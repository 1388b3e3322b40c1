// Called as `checker input output answer`.
#include <fstream>

int main(int argc, char **argv) {
    if (argc < 4) return 3;
    std::ifstream output(argv[2]), answer(argv[3]);
    long long found = 0, expected = 0;
    if (!(answer >> expected)) return 3;
    if (!(output >> found)) return 2;
    return found == expected ? 0 : 1;
}
