n in 1..2e5
repeat n: a in 0..1e9, b in 0..1e4
q in 1..2e5
let asked = 0
repeat q:
  either 1, x in 1..n, y in 0..1e9
  or 2, x in 1..n, y in 0..1e4
  or 3, x in 1..1e9
    let asked = asked + 1
require asked >= 1
