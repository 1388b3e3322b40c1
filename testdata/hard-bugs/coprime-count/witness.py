print(2)
print(1, 11)
print(11, 1)
