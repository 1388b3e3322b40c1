n in 1..2e5, l in 1..n, d in 1..n
