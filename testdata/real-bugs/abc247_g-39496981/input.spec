n in 1..3e4
repeat n: a in 1..150, b in 1..150, c in 1..1e9
