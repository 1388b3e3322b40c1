sx in 0..2e16, sy in 0..2e16
tx in 0..2e16, ty in 0..2e16
