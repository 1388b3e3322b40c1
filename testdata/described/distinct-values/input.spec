# For each test, count the distinct values.
t in 1..1e4
repeat t:
  n in 1..2e5
  a[n] in 1..1e9
sum n <= 2e5
