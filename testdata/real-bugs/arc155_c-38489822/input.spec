n in 3..2e5
a[n] in 1..2e5
b[n] in 1..2e5
