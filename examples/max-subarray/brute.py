"""Sums every subarray."""

n: int = int(input())
a: list[int] = list(map(int, input().split()))
print(max(sum(a[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
