n in 2..1e5
h[n] in 1..1e9
