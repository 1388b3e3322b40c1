n in 1..2e5, l in n+1..1e9
a[n] in 1..l-1 sorted distinct
