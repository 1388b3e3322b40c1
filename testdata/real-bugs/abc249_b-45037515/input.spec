s in string(1..100, "a-zA-Z")
