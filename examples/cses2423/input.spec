t in 1..100
repeat t:
  n in 1..100, m in 1..100
