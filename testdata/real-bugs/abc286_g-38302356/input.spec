n in 2..2e5, m in n-1..min(n*(n-1)/2, 2e5)
graph(n, m) connected:
  u in 1..n, v in u+1..n
k in 1..m
x[k] in 1..m sorted distinct
