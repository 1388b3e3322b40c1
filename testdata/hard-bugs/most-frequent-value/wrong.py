# Bug: integers hash to themselves, so chosen keys fill the whole probe path of another in a dict.
input()
times: dict[int, int] = {}
for x in map(int, input().split()):
    times[x] = times.get(x, 0) + 1
print(max(times.values()))
