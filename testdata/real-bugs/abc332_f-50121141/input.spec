n in 1..2e5, m in 1..2e5
a[n] in 0..1e9
repeat m: l in 1..n, r in l..n, x in 0..1e9
