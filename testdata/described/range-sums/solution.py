"""Does not update its prefix sums."""

n, q = map(int, input().split())
a = list(map(int, input().split()))
prefix = [0]
for value in a:
    prefix.append(prefix[-1] + value)
for _ in range(q):
    kind, x, y = map(int, input().split())
    if kind == 1:
        a[x - 1] = y
    else:
        print(prefix[y] - prefix[x - 1])
