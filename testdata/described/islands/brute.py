n, m = map(int, input().split())
land = {(r, c) for r in range(n) for c, cell in enumerate(input()) if cell == "#"}
islands = 0
while land:
    islands += 1
    stack = [land.pop()]
    for r, c in stack:
        near = land & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        land -= near
        stack += near
print(islands)
