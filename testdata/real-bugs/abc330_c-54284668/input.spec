d in 1..2e12
