n in 1..2e5, m in 1..2e5, d in 0..1e18
a[n] in 1..1e18
b[m] in 1..1e18
