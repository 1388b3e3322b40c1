a in -1e18..1e18, m in 1..1e9, l in -1e18..1e18, r in l..1e18
