# Do two of the values add up to s?
n in 2..1e5, s in 2..2e9
a[n] in 1..1e9 distinct
