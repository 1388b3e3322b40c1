n in 0..3e5, m in max(0, 2-n)..3e5-n
s in string(n+m, "01")
require count(s, "0") == n
t in string(n+m, "01")
require count(t, "0") == n
