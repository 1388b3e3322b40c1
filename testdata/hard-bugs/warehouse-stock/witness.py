k = 25000
print(2 * k)
print("+ 1\n" * k + "? 1\n" * k, end="")
