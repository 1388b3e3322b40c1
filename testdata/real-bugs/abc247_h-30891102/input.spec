n in 2..2e5, k in 1..1e9
c[n] in 1..n
