# Bug: each pass of replace removes one level of nesting, which is quadratic on deep brackets.
s = input()
while "()" in s or "[]" in s:
    s = s.replace("()", "").replace("[]", "")
print(len(s))
