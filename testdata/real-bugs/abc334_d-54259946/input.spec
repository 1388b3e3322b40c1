n in 1..2e5, q in 1..2e5
r[n] in 1..1e9
repeat q: x in 1..2e14
