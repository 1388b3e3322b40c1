t in 1..1e5
repeat t: n in 1..1e18
