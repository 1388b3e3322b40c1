n in 2..100
repeat n: a in 0..99, b in a+1..100, c in 0..99, d in c+1..100
