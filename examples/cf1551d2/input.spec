t in 1..10
repeat t:
  n in 1..100, m in 1..100 where n * m % 2 == 0, k in 0..n*m/2
