repeat t:
  impossible "NO"
  "YES"
  g in grid(n, m, "A-Z")
  repeat d in regions(g):
    require len(d) == 3 and height(d) == 2 and width(d) == 2 else "equal letters that touch must be one L"
