k = 70000
print(3, 2 * k)
for price in range(k, 0, -1):
    print(1, 2, price)
for _ in range(k):
    print(2, 3, 1)
