a in 1..1e9, x in 1..1e12, m in 1..1e9
