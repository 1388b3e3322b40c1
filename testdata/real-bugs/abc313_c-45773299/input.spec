n in 1..2e5
a[n] in 1..1e9
