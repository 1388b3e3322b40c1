n in 1..1e5
repeat n:
  t in 1..1e5 sorted distinct, x in 0..4, a in 1..1e9
