# The tree is rooted at vertex 1. Print the size of the subtree of each vertex.
n in 1..1e5
tree(n)
