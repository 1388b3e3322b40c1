n in 1..1e9, m in 1..1e9
q in 1..2e5
repeat q: a in 1..n, b in a..n, c in 1..m, d in c..m
