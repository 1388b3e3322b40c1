n in 1..1e5, t in 1..1e18
a[n] in 1..1e9
let r = t % sum(a)
require r != 0
let p = 0
repeat i in 1..n:
  let p = p + a[i]
  require p != r
