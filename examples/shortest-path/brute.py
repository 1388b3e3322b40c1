"""Relaxes every edge n times."""

n, m = map(int, input().split())
edges: list[list[int]] = [list(map(int, input().split())) for _ in range(m)]
distance: list[int] = [0, 0] + [10**18] * (n - 1)
for u, v, weight in edges * n:
    distance[u] = min(distance[u], distance[v] + weight)
    distance[v] = min(distance[v], distance[u] + weight)
print(distance[n])
