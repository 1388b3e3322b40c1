# Bug: words are sorted by 64 letters of their repetition, but two can agree for almost 100.
words = [input() for _ in range(int(input()))]
words.sort(key=lambda word: (word * 64)[:64])
print("".join(words))
