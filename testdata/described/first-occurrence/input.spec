# Print where x first occurs, or -1.
n in 1..1e5, x in 0..1e9
a[n] in 0..1e9 sorted
