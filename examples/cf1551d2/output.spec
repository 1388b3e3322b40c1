repeat t:
  impossible "NO"
  "YES"
  g in grid(n, m, "a-z")
  repeat d in regions(g): require len(d) == 2 else "equal letters that touch must be one domino"
  require count(height(d) == 1 for d in regions(g)) == k else "k dominoes must be horizontal"
