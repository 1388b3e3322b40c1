n in 2..5000
s in string(n, "a-z?")
