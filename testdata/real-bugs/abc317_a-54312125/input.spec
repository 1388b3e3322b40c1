n in 2..100, h in 1..998, x in h+1..999
p[n-1] in 1..998 sorted distinct, 999
