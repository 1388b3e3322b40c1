n in 2..3e5
s in string(n, "a-z")
