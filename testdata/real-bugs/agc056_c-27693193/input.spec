n in 2..1e6, m in 1..min(2e5, n*n/4)
repeat m:
  l in 1..n-1, r in l+1..n where (r-l) % 2 == 1
  distinct (l, r)
