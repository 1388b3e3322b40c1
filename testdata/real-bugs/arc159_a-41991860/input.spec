n in 1..100, k in 1..1e9 where n*k >= 2
a[n][n] in 0..1
q in 1..100
repeat q: s in 1..n*k, t in 1..n*k where t != s
