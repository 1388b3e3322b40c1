n in 0..30
