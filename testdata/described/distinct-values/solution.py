"""Does not clear its set between tests."""

seen: set[str] = set()
for _ in range(int(input())):
    input()
    seen.update(input().split())
    print(len(seen))
