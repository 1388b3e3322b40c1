# Join all the words in the order that gives the smallest string, and print it.
n in 1..5e4
repeat n:
  s in string(1..50, "a-z")
