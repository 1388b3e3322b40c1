n in 2..2000, m in 1..min(2000, n*(n-1)/2), k in 1..2000, s in 1..n, t in 1..n, x in 1..n where x != s and x != t
graph(n, m):
  u in 1..n, v in u+1..n
