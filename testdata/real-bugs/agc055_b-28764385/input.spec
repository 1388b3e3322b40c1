n in 3..5e5
s in string(n, "ABC")
t in string(n, "ABC")
