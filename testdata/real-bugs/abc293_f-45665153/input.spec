t in 1..1000
repeat t: n in 2..1e18
