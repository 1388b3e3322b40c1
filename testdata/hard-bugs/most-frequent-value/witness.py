size = 1 << 15
slot, perturb = 0, size
path: dict[int, None] = {}
while len(path) < 21000:
    path[slot] = None
    perturb >>= 5
    slot = (5 * slot + perturb + 1) % size
values = [*path] + [size] * 40000
print(len(values))
print(*values)
