n in 2..2e5, m in 1..2e5
repeat m: l in 1..1e9, d in 1..1e9, k in 1..1e9, c in 1..1e9, a in 1..n, b in 1..n where b != a
