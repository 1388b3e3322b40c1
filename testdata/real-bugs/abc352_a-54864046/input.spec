n in 3..100, x in 1..n, y in 1..n where y != x, z in 1..n where z != x and z != y
