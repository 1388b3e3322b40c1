# Print the cheapest price from city 1 to each city, or -1 where there is no route.
n in 2..1e5, m in 1..2e5
graph(n, m) directed multi weights 1..1e9
