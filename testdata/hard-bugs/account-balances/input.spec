# Each line adds x to an account. Print each final balance, or "unused" for an account never named.
n in 1..1e5, q in 1..1e5
repeat q:
  account in 1..n, x in -1e9..1e9
