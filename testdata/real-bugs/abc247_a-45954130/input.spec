s in string(4, "01")
