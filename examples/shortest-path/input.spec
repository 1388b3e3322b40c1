# Print the length of the shortest path from vertex 1 to vertex n.
n in 2..1e5, m in n-1..2e5
graph(n, m) connected weights 1..1e9
