# Print YES if b is a rearrangement of a, else NO.
n in 1..1e5
a[n] in 1..1e9
b[n] in 1..1e9
