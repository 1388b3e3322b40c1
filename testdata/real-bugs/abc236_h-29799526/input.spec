n in 2..16, m in 1..1e18
d[n] in 1..m
