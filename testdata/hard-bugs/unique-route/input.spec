# Roads lead from u to v. Print whether there are none, one or many routes from 1 to n.
n in 2..1e5, m in 0..2e5
repeat m:
  u in 1..n-1, v in u+1..n
