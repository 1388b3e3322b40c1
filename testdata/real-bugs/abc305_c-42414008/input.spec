h in 2..500, w in 2..500
hidden a in 1..h-1, b in a+1..h, c in 1..w-1, d in c+1..w, y in a..b, x in c..d
repeat i in 1..h:
  s in string(j in 1..w, ".#") where s[j] == if(a <= i <= b and c <= j <= d and not (i == y and j == x), 1, 0)
