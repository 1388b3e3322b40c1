n in 1..1e5
s in string(n, "a-z")
q in 1..1e5
repeat q:
  either 1, x in 1..n, c in string(1, "a-z")
  or 2, l in 1..n, r in l..n
