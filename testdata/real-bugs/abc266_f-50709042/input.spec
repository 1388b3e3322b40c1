n in 3..2e5
graph(n, n) connected:
  u in 1..n, v in u+1..n
q in 1..2e5
repeat q: x in 1..n-1, y in x+1..n
