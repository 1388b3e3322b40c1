n in 2..2e5
a[i in 1..n-1] in 1..n-i
