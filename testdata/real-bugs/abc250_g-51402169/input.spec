n in 1..2e5
p[n] in 1..1e9
