n = int(input())
a = list(map(int, input().split()))
swaps = 0
for i in range(n):
    j = a.index(i + 1)
    a[i], a[j] = a[j], a[i]
    swaps += i != j
print(swaps)
