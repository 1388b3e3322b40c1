# How few swaps sort the permutation?
n in 1..1e5
permutation(n)
