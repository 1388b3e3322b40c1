print(17, 64)
for u in range(1, 17):
    for _ in range(4):
        print(u, u + 1)
