k in 0..10
row in 1..2^k, col in 1..2^k
