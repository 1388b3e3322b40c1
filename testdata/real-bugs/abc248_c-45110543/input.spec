n in 1..50, m in 1..50, k in n..n*m
