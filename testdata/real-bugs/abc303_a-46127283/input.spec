n in 1..100
s in string(n, "a-z0-9")
t in string(n, "a-z0-9")
