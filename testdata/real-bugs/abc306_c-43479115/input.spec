n in 1..1e5
a[i in 1..3*n] in 1..n where count(a, a[i]) <= 3
