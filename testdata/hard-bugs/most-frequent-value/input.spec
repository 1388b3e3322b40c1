# Print how many times the most frequent value occurs.
n in 1..2e5
a[n] in 0..1e9
