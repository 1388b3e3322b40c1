# Bug: sums of logarithms within 1e-9 count as equal, which merges products that are merely close.
from math import log

input()
a = sum(log(int(word)) for word in input().split())
b = sum(log(int(word)) for word in input().split())
print("=" if abs(a - b) < 1e-9 else "<" if a < b else ">")
