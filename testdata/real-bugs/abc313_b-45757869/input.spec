n in 2..50, m in 0..n*(n-1)/2
graph(n, m) directed acyclic
