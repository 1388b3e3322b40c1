# Print the largest xor of two of the values (a value may be paired with itself).
n in 1..1e5
a[n] in 0..2^30-1
