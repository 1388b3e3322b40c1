from itertools import combinations

print(8, 14)
for edge in [*combinations(range(1, 5), 2), *combinations(range(5, 9), 2)]:
    print(*edge)
print(1, 5)
print(2, 6)
