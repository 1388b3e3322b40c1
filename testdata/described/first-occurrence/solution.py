"""Finds the last occurrence."""

n, x = map(int, input().split())
a = list(map(int, input().split()))
low, high = 0, n
while high - low > 1:
    middle = (low + high) // 2
    low, high = (middle, high) if a[middle] <= x else (low, middle)
print(low if a[low] == x else -1)
