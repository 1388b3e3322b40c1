# For each case print the number of one bits in the sum of 2^a[i].
t in 1..1e4
repeat t:
  n in 1..2e5
  a[n] in 0..1e6
sum n <= 2e5
