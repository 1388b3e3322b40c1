s in string(1..5e5, "a-z")
t in string(1..5e5, "a-z")
