s in pattern(1..99, "[a-z]([a-z][a-z])*")
