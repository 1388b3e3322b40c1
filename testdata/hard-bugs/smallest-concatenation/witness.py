word = "a" * 32 + "b"
print(2)
print(word)
print(word + "a")
