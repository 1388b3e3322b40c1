g in grid(2, 2, ".#")
require count(g, "#") >= 2
