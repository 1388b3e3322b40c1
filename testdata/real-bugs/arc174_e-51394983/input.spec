n in 1..3e5, k in 1..n
p[k] in 1..n distinct
