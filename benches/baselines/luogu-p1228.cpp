#include <cstdio>

static void cover(int top, int left, int row, int col, int side) {
    if (side == 1) return;
    const int half = side / 2, low = row >= top + half, far = col >= left + half;
    std::printf("%d %d %d\n", top + half - low, left + half - far, 1 + 2 * low + far);
    for (int down = 0; down < 2; down++) {
        for (int right = 0; right < 2; right++) {
            const bool has_hole = down == low && right == far;
            cover(top + down * half, left + right * half, has_hole ? row : top + half - 1 + down,
                  has_hole ? col : left + half - 1 + right, half);
        }
    }
}

int main() {
    int k, row, col;
    if (std::scanf("%d %d %d", &k, &row, &col) != 3) return 1;
    cover(1, 1, row, col, 1 << k);
}
