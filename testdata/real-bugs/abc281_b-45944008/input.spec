s in string(1..10, "A-Z0-9")
