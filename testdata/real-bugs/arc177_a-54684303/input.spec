c[6] in 0..200
n in 1..10
x[n] in 1..1e4
