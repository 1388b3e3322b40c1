"""Joins cells that meet at a corner."""

n, m = map(int, input().split())
land = {(r, c) for r in range(n) for c, cell in enumerate(input()) if cell == "#"}
islands = 0
while land:
    islands += 1
    stack = [land.pop()]
    for r, c in stack:
        near = land & {(r + y, c + x) for y in (-1, 0, 1) for x in (-1, 0, 1)}
        land -= near
        stack += near
print(islands)
