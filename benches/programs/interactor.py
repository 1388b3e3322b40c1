"""Tells whether the secret is below each guess, up to ten times."""

import sys
from pathlib import Path

secret = int(Path(sys.argv[1]).read_text().split()[0])
for _ in range(11):
    kind, number = input().split()
    if kind == "!":
        sys.exit(int(number) != secret)
    print("<" if secret < int(number) else ">=", flush=True)
sys.exit(1)
