n in 1..2000, m in 1..2000, k in 1..n
a[n] in 0..m
