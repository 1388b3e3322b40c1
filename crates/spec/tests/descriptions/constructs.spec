# Every construct, in a space that is small enough to list. Each is under the number of its inputs,
# which was worked out by counting.

## 7
x in -3..3

## 5
x in {-1, 2..4, 9}

## 7
op in {"add", "del"}, x in 1..4
require op == "add" or x > 1

## 21
x in -0.5..1.5 decimals 1

## 26
x in 0..0.25 decimals 0..2

## 21
x in 10^20 - 10..10^20 + 10

## 10
l in -10^30 - 1..-10^30 + 2, r in l..-10^30 + 2

## 14
n in 1..3
a[n] in 0..1

## 9
n in 1..3
permutation(n)

## 15
n in 0..4
a[n] in 1..4 sorted distinct
require n < 4

## 10
a[3] in 1..3 descending

## 6
a[3] in 1..5 distinct where a % 2 == 1

## 12
a[i in 1..3] in 1..3 where a[i] != a[i-1]

## 10
a[3] in 0..3
require sum(a) == 3

## 7
a[2] in 1..4
require max(a) == 4 and gcd(a) >= 1

## 6
a[2][2] in 0..1 where sum(a) == 2

## 12
(x in 1..2, y in 1..2)[2] distinct (x, y)

## 6
a[1..2] in 1..2, 0

## 7
s in string(0..2, "ab")

## 5
s in string(i in 1..6, "()") where count(s, ")") <= i/2 and count(s, "(") <= 3

## 10
n in 1..4
s in pattern(n, "a+b*")

## 12
w[2] in string(2, "ab") distinct

## 2
s in string(1, "ab")
t in string(1, "ab")
require s != t

## 12
g in grid(2, 2, ".AB")
require count(g, "A") == 1 and count(g, "B") == 1

## 4
g in grid(2, 2, ".#")
require g[1][1] == "." and g[2][2] == "."

## 6
p[i in 2..4] in 1..i-1

## 16
p[i in 2..4] in 1..4 acyclic

## 9
p[3] in 0..3 acyclic
require count(p, 0) == 1

## 27
n in 1..3
tree(0..n-1)

## 6
tree(3) where u < v

## 6
graph(3, 2) directed reaching all from 1

## 12
graph(3, 2) directed reaching 3 from 1

## 12
graph(3, 3) directed reaching all from all

## 2
permutation(0..1)

## 5
repeat 2:
  either 1, x in 1..2
  or 3
require count(kind, 3) >= 1

## 24
graph(3, 2) acyclic

## 8
graph(2, 1): u in 1..2, v in 1..2, w in 1..2, c in 0..1

## 9
graph(2, 2) loops multi where u <= v

## 6
repeat 2:
  a in 1..4, b in a+1..4 distinct {a, b}

## 10
repeat 2:
  l in 1..3, r in l..3 distinct (l..r)

## 6
repeat 1..2 until 0: x in 0..2

## 7
repeat 0..2:
  x in 1..2

## 6
k in 1..3
if k == 1: x in 1..2
else: y in {"a", "b"}

## 6
let s = {}
repeat 2:
  either "+", x in 1..2 into s
  or "-", x from s

## 3
let depth = 0
repeat 3:
  either "push": let depth = depth + 1
  or "pop"
    let depth = depth - 1
    require depth >= 0

## 96
t in tree(3) where u < v
(a, b) from t, (c, d) into t

## 6
a[2] in 1..2
x in a

## 8
p in 1..20 where prime(p)

## 6
hidden p in 2..5 where prime(p), q in p..5 where prime(q)
n = p * q

## 6
hidden n in 1..2
a[n] in 0..1

## 7
hidden a[2] in 0..2
b[i in 1..2] = a[i] * a[1]

## 10
t in 1..2
repeat t:
  n in 1..3
  a[n] in 0..0
sum n <= 5
require t < 2 or max(n) > 1

## 10
a in 1..9, b in 1..9, c in 1..9
require a + b + c == 6

## 2
p in permutation(3)
require all(p[i] != i for i in 1..3)

## 6
let left = [1, 2]
repeat 2:
  x in 1..2, y in 0..1 where y < left[x]
  let left[x] = left[x] - 1
require sum(left) == 1 else "each takes one"

## 4
s in string(3, "ab") where s == reversed(s)

## 4
a[2] in {"?" = 0, 1..1}
