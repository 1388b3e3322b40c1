n in 1..1e18
