n in 1..2000, a in 1..1e4
repeat n: w in 1..1e4, x in 0..1e4, v in 1..1e4
