g[2^k][2^k] in 0..(4^k-1)/3
require g[row][col] == 0 and count(g, 0) == 1 else "the special cell, and no other, must be 0"
repeat d in regions(g): if d[1] != 0:
  require len(d) == 3 and height(d) == 2 and width(d) == 2 else "equal labels that touch must be one L"
  require count(g, d[1]) == 3 else "a label must mark just one L"
