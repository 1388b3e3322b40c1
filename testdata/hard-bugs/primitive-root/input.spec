# For each case print YES if g is a primitive root modulo the prime p, else NO.
t in 1..100
repeat t:
  p in 5..1e9 where prime(p), g in 2..p-2
