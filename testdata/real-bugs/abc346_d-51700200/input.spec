n in 2..2e5
s in string(n, "01")
c[n] in 1..1e9
