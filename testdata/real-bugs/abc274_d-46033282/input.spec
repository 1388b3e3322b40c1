n in 2..1000, x in -1e4..1e4, y in -1e4..1e4
a[n] in 1..10
