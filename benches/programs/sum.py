def main() -> None:
    count = int(input())
    numbers = list(map(int, input().split()))
    print(sum(numbers[:count]))


main()
