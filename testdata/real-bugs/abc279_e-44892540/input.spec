n in 2..2e5, m in 1..2e5
a[m] in 1..n-1
