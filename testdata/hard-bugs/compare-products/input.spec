# Print <, = or > as the product of a compares with the product of b.
n in 1..100, m in 1..100
a[n] in 1..1e6
b[m] in 1..1e6
