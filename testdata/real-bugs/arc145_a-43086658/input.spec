n in 2..2e5
s in string(n, "AB")
