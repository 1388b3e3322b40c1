n in 1..3000, p in 1e8..1e9 where prime(p)
