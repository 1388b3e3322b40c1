s in string(16, "01")
