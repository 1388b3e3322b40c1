b in 1..1000, g in 1..1000 where g != b
