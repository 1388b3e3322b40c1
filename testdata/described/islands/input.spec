# Count the side-connected groups of #.
n in 1..500, m in 1..500
grid(n, m, ".#")
