n in 2..2e5
a[n] in 1..n
