n in 1..1e18, m in 0..min(n, 2e5)
repeat i in 1..m:
  x in 1..n sorted distinct, y in 0..1 where i == 1 or x[i-1] + 1 != x or y != y[i-1]
