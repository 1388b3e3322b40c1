# Two trees rooted at 1 are given by the parents of 2..n. Print YES if they have the same shape, else NO.
n in 2..1e5
p[i in 2..n] in 1..i-1
q[j in 2..n] in 1..j-1
