n = 97781
print(n)
print(*(int(f"{i:030b}"[::-1], 2) for i in range(n)))
