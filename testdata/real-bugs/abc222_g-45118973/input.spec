t in 1..200
repeat t: k in 1..1e8
