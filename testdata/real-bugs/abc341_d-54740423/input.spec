n in 1..1e8, m in 1..1e8 where m != n, k in 1..1e10
