t in 1..1e5
repeat t: a in 0..2^60-1, s in 0..2^60-1
