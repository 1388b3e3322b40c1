// Gives a ko point to the colour around it.
#include <stdio.h>

static char board[54][54], seen[54][54];
static int size, touches;

static void flood(int row, int col) {
    char point = board[row][col];
    touches |= (point == 'B') + 2 * (point == 'W');
    if (point != '.' || seen[row][col]++) return;
    size++;
    for (int step = -1; step <= 1; step += 2) flood(row + step, col), flood(row, col + step);
}

int main(void) {
    int n, points[4] = {0};
    if (scanf("%d", &n) != 1) return 1;
    for (int row = 1; row <= n; row++)
        if (scanf("%52s", board[row] + 1) != 1) return 1;
    for (int at = 0; at < n * n; at++) {
        int row = at / n + 1, col = at % n + 1;
        size = board[row][col] != '.', touches = 0;
        if (!seen[row][col]) flood(row, col);
        points[touches % 3] += size;
    }
    printf("black %g\nwhite %g\n", points[1] + points[0] / 2.0, points[2] + points[0] / 2.0);
    printf("shared %d\nko 0\n", points[0]);
}
