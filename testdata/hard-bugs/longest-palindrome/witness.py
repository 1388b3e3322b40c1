print("ab" * 90000)
