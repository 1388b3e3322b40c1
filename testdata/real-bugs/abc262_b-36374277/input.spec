n in 3..100, m in 1..n*(n-1)/2
graph(n, m):
  u in 1..n, v in u+1..n
