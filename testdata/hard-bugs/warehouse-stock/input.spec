# "+" stores an item x, "-" takes one out if there is any, "?" asks how many there are.
# Print the answer to each "?", and at the end the number of items left.
q in 1..2e5
repeat q:
  op in {"+", "-", "?"}, x in 1..1e9
