edges = []
for u in range(1, 82, 3):
    edges += [(u, u + 1), (u, u + 2), (u + 1, u + 3), (u + 2, u + 3)]
print(82, len(edges))
for edge in edges:
    print(*edge)
