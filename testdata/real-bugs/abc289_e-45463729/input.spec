t in 1..1000
repeat t:
  n in 2..2000, m in 1..min(n*(n-1)/2, 2000)
  c[n] in 0..1
  graph(n, m)
sum n <= 2000
sum m <= 2000
