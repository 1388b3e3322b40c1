n in 1..2e5, m in 1..n
l[n] in 1..1e9
