n in 3..100
s in string(n, "ABC")
