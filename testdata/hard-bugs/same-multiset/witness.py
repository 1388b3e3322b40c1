print(5)
print(1, 1, 4, 4, 5)
print(1, 2, 2, 5, 5)
