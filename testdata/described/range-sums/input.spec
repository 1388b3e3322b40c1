# 1 i v sets a value; 2 l r asks for a sum.
n in 1..1e5, q in 1..1e5
a[n] in 0..1e9
repeat q:
  kind in 1..2, x in 1..n, y in (kind - 1) * x..n
