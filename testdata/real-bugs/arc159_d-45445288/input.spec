n in 1..2e5
repeat n: l in 1..1e9, r in l..1e9
