"""May use one value twice."""

n, s = map(int, input().split())
a = list(map(int, input().split()))
values = set(a)
print(any(s - value in values for value in a))
