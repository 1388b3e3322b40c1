# For each n print YES if no square above 1 divides it, else NO.
t in 1..10
repeat t:
  n in 1..1e18
