# Print whether two discs are apart, touch in one point or overlap.
repeat 2:
  x in -1e9..1e9, y in -1e9..1e9, r in 1..1e9
