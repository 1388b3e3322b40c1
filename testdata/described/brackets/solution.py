"""Only counts."""

s = input()
print(s.count("(") == s.count(")"))
