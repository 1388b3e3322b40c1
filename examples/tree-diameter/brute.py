"""Spreads out from every vertex."""

n: int = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)


def farthest(start: int) -> int:
    queue = [(start, 0, 0)]
    for vertex, parent, distance in queue:
        queue += [(to, vertex, distance + 1) for to in neighbours[vertex] if to != parent]
    return queue[-1][2]


print(max(farthest(start) for start in range(1, n + 1)))
