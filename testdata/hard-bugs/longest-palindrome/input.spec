# Print the length of the longest substring that is a palindrome.
s in string(1..5e5, "a-z")
