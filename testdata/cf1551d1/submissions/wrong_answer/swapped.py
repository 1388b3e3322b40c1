"""Reads the columns before the rows."""

for _ in range(int(input())):
    m, n, k = map(int, input().split())
    fewest, most = n % 2 * (m // 2), n * (m // 2)
    print("YES" if fewest <= k <= most and (k - fewest) % 2 == 0 else "NO")
