h in 1..1000, w in 1..1000, k in 1..h*w
