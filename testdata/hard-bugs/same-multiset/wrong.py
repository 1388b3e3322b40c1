# Bug: arrays are compared by minimum, maximum, sum and sum of squares, which can all coincide.
def fingerprint(line: str) -> tuple[int, int, int, int]:
    values = [int(word) for word in line.split()]
    return min(values), max(values), sum(values), sum(x * x for x in values)


input()
first = fingerprint(input())
second = fingerprint(input())
print("YES" if first == second else "NO")
