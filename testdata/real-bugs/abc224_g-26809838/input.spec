n in 1..1e9, s in 1..n, t in 1..n, a in 1..1e9, b in 1..1e9
