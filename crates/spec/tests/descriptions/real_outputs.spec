# Outputs of real problems. Each goes with the description of that problem's input in the corpus.

## abc227h
impossible "NO"
s in string(sum(a), "LRUD")
let r = 1
let c = 1
repeat move in s:
  require a[r][c] > 0 else "a step takes a can"
  let a[r][c] = a[r][c] - 1
  let r = r + (move == "D") - (move == "U")
  let c = c + (move == "R") - (move == "L")
  require r in 1..3 and c in 1..3 else "the walker stays on the board"
require r == 1 and c == 1 else "the walk ends at the top left"

## abc315e
order[0..n-1] in 2..n distinct
let done = [0 for i in 1..n]
repeat book in order + [1]:
  require all(done[first] for first in p[book]) else "a book comes after those that it needs"
  let done[book] = 1
minimize len(order)

## abc335d
g[n][n] in {"T" = 0, 1..n*n-1} distinct
require g[n/2+1][n/2+1] == 0 else "the centre is T"
repeat r in 1..n: repeat c in 1..n: if 0 < g[r][c] < n*n-1:
  require count(g[r][max(c-1, 1)..min(c+1, n)] + columns(g)[c][max(r-1, 1)..min(r+1, n)], g[r][c] + 1) == 1

## agc061b
repeat t:
  impossible "No"
  "Yes"
  g[n][n+1] in 1..n
  repeat k in 1..n:
    require count(g, k) == 2*k
    require all(count(line, k) <= 2 for line in rows(g) + columns(g))
    let edges = [[r, n+c] for r in 1..n for c in 1..n+1 if g[r][c] == k]
    let part = components(2*n+1, edges)
    require count(part, part[edges[1][1]]) == 2*k+1 else "a colour is one simple path"

## arc129c
s in string(1..1e6, "1-9")
let seen = [r == 0 for r in 0..6]
let rest = 0
let unit = 1
let multiples = 0
repeat digit in reversed(s):
  let rest = (rest + number(digit) * unit) % 7
  let unit = unit * 10 % 7
  let multiples = multiples + seen[rest]
  let seen[rest] = seen[rest] + 1
require multiples == n

## arc145e
impossible "No"
"Yes"
moves in 0..70000
k[moves] in 1..n
repeat last in k:
  let a = [if(1 < i <= last, a[i-1] xor a[i], a[i]) for i in 1..n]
require a == b

## arc188c
impossible -1
s in string(n, "01")
let differ = [w[i] xor s[u[i]] for i in 1..m]
let part = components(2*n, [[u[i] + h*n, v[i] + (h xor differ[i]) * n] for i in 1..m for h in 0..1])
require all(part[i] != part[i+n] for i in 1..n) else "the testimonies contradict"

## cf1368e
repeat t:
  k in 0..4*n/7
  closed[k] in 1..n distinct
  let open = [i for i in 1..m if not x[i] in closed and not y[i] in closed]
  let heads = [y[i] for i in open]
  require all(not x[i] in heads for i in open) else "a path of two edges is left"

## cf1369e
impossible "DEAD"
"ALIVE"
p in permutation(m)
let stock = [x for x in w]
repeat friend in p:
  require stock[u[friend]] > 0 or stock[v[friend]] > 0
  let stock[u[friend]] = stock[u[friend]] - 1
  let stock[v[friend]] = stock[v[friend]] - 1

## cf1387b1
total in 0..n*n
p[i in 1..n] in 1..n distinct where p != i
require total == sum(distance(tree, i, p[i]) for i in 1..n)
minimize total

## cf1419d2
cheap in 0..n
let left = {a}
b[n] from left
require cheap == count(b[i-1] > b[i] < b[i+1] for i in 2..n-1)
maximize cheap

## cf1578k
q in 1..n
x[q] in 1..n distinct
let listed = [e for e in graph if e[1] in x and e[2] in x]
require all(s[e[1]] == s[e[2]] for e in listed) else "a listed pair from two islands does not conflict"
let islands = [s[i] for i in x]
require sum(count(islands, island) - 1 for island in islands) == 2 * len(listed)
maximize q

## cf1584f
repeat t:
  k in 0..104
  w in string(k, "a-zA-Z")
  repeat i in 1..n: require subsequence(w, s[i])
  maximize k

## cf1623b
repeat t:
  let ranges = [[l[i], r[i]] for i in 1..n]
  let left = {ranges}
  repeat i in 1..n:
    (first, last) from left, d in first..last
    require d == first or [first, d-1] in ranges
    require d == last or [d+1, last] in ranges

## cf1656d
repeat t:
  impossible -1
  k in 2..n
  require k * (k+1) / 2 <= n
  require (n - k * (k+1) / 2) % k == 0

## cf1656g
repeat t:
  impossible "NO"
  "YES"
  p in permutation(n)
  require all(a[p[i]] == a[p[n+1-i]] for i in 1..n) else "it must be a palindrome"
  require max(components(n, [[i, p[i]] for i in 1..n])) == 1 else "it must be one cycle"

## cf1737f
repeat t:
  impossible -1
  let divisors = 1
  repeat power in b: let divisors = divisors * (power + 1)
  e[divisors-1][j in 1..m] in 0..b[j]
  require all(sum(row) > 0 for row in e)
  require all(sum(min(e[i-1][j], e[i][j]) for j in 1..m) == 1 for i in 2..divisors-1)
  require len(unique(rows(e))) == divisors - 1 else "a divisor repeats"

## cf1776g
x in 0..2*n-1
let whites = [0 for i in 0..2*n-1]
let starts = [0 for i in -2*n..2*n]
let intervals = 0
repeat r in 1..2*n-1:
  let whites[r] = whites[r-1] + (s[r] == "W")
  if r >= n:
    let starts[whites[r-n]] = starts[whites[r-n]] + 1
    let intervals = intervals + starts[whites[r] - x]
require intervals >= n

## cf1886a
repeat t:
  impossible "NO"
  "YES"
  x[3] in 1..n distinct where x % 3 != 0
  require sum(x) == n

## cf1910a
repeat t:
  name in pattern(1..len(s)-1, "[a-z0-9]*[a-z][a-z0-9]*")
  require name == s[1..len(name)] else "it must be a prefix"
  require s[len(name)+1] != "0"
  require all(c in "0123456789" for c in s[len(name)+1..len(s)])
