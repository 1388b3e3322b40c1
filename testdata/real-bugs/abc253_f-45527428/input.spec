n in 1..2e5, m in 1..2e5, q in 1..2e5
let asked = 0
repeat q:
  either 1, l in 1..m, r in l..m, x in 1..1e9
  or 2, i in 1..n, y in 1..1e9
  or 3, u in 1..n, v in 1..m
    let asked = asked + 1
require asked >= 1
