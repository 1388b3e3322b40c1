# Are the brackets balanced?
s in string(1..1e6, "()")
