# Print the fewest edges from vertex 1 to each vertex, or -1 where there is no path.
n in 2..1e5, m in 1..min(2e5, n*(n-1)/2)
graph(n, m)
