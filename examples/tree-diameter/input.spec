# Print the number of edges on the tree's longest path.
n in 1..2e5
tree(n)
