l in 1..1e18, r in l..1e18, v in 0..1e18
