n in 1..2e5, m in 1..2e5
a[n] in 0..1e9
b[m] in 0..n-1
