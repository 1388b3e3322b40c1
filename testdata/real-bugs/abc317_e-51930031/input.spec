h in 2..2000, w in 2..2000
g in grid(h, w, ".#>v<^SG")
require count(g, "S") == 1
require count(g, "G") == 1
repeat r in 1..h:
  let seenR = 0
  repeat c in 1..w:
    if g[r][c] == "S" or g[r][c] == "G":
      require seenR == 0
    if g[r][c] != ".":
      let seenR = if(g[r][c] == ">", 1, 0)
repeat r in 1..h:
  let seenL = 0
  repeat c in 1..w:
    if g[r][w+1-c] == "S" or g[r][w+1-c] == "G":
      require seenL == 0
    if g[r][w+1-c] != ".":
      let seenL = if(g[r][w+1-c] == "<", 1, 0)
repeat c in 1..w:
  let seenD = 0
  repeat r in 1..h:
    if g[r][c] == "S" or g[r][c] == "G":
      require seenD == 0
    if g[r][c] != ".":
      let seenD = if(g[r][c] == "v", 1, 0)
repeat c in 1..w:
  let seenU = 0
  repeat r in 1..h:
    if g[h+1-r][c] == "S" or g[h+1-r][c] == "G":
      require seenU == 0
    if g[h+1-r][c] != ".":
      let seenU = if(g[h+1-r][c] == "^", 1, 0)
