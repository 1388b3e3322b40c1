M in 1..99, D in 1..99
y in 1000..9000, m in 1..M, d in 1..D
