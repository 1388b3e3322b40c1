def prime(n: int) -> bool:
    return all(n % d for d in range(2, int(n**0.5) + 1))


p = next(4 * q + 1 for q in range(32001, 40000) if prime(q) and prime(4 * q + 1))
print(1)
print(p, next(g for g in range(2, p) if g * g % p == p - 1))
