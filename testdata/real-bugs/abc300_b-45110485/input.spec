h in 2..30, w in 2..30
a in grid(h, w, ".#")
b in grid(h, w, ".#")
