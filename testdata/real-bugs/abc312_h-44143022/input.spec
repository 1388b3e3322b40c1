n in 1..2e5
repeat n:
  s in string(1..2e5, "a-z")
  sum len(s) <= 2e5
