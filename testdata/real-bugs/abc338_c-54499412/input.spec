n in 1..10
q[n] in 1..1e6
a[n] in 0..1e6
require max(a) >= 1
b[n] in 0..1e6
require max(b) >= 1
