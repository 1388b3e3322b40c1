n in 3..2e5
p[n] in 0..n-1 distinct
