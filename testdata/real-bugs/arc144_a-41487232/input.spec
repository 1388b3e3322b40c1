n in 1..1e5
