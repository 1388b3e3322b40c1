s in string(2..10, "a-z")
a in 1..len(s)-1, b in a+1..len(s)
