s in pattern(2..100, "[a-z]*[A-Z][a-z]*")
