# Delete "()" and "[]" for as long as possible. Print the length of what is left.
s in string(1..2e5, "()[]")
