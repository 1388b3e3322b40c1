n in 1..2e5
a in pattern(n, "[1-9][0-9]*")
b in pattern(n, "[1-9][0-9]*")
