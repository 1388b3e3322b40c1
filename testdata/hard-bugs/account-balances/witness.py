print(1, 2)
print(1, 61109567)
print(1, 10**9)
