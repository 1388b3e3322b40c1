print(2, 2)
print(31624, 31624)
print(31623, 31625)
