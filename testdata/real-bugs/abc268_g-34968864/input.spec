n in 2..5e5
repeat n:
  s in string(1..5e5, "a-z") distinct
  sum len(s) <= 5e5
