# Bug: the recursion limit equals the largest n, a few frames short for a path from the root.
import sys

sys.setrecursionlimit(10**5)
n = int(sys.stdin.readline())
adjacent: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, sys.stdin.readline().split())
    adjacent[a].append(b)
    adjacent[b].append(a)
size = [1] * (n + 1)


def visit(u: int, parent: int) -> None:
    for v in adjacent[u]:
        if v != parent:
            visit(v, u)
            size[u] += size[v]


visit(1, 0)
print(*size[1:])
