//! Counts a Go position in which every stone is alive.
//!
//! One flood fill finds every chain of stones and every empty region, and what each one touches.
//! A region goes to the one colour that it touches, or else is shared. The exception is a ko: a
//! region of one point, walled in by one colour, that is the last liberty of exactly one stone.

pub const EMPTY: u8 = b'.';

#[derive(Default)]
pub struct Count {
    /// Stones, and the regions that touch this colour alone.
    pub black: usize,
    pub white: usize,
    pub shared: usize,
    pub ko: usize,
}

/// A chain or a region.
struct Area {
    points: Vec<usize>,
    /// The points next to it, each once.
    border: Vec<usize>,
}

/// Counts an n x n board of `B`, `W` and `.`, given row by row, in O(n^2 log n).
///
/// Fails with a point of a chain that has no liberty.
pub fn count(board: &[u8], n: usize) -> Result<Count, usize> {
    let areas = areas(board, n);
    let is_region = |area: &&Area| board[area.points[0]] == EMPTY;
    let mut count = Count::default();
    let mut captured_by_playing = vec![0; board.len()];
    for chain in areas.iter().filter(|area| !is_region(area)) {
        let mut liberties = chain.border.iter().filter(|&&at| board[at] == EMPTY);
        match (liberties.next(), liberties.next()) {
            (None, _) => return Err(chain.points[0]),
            (Some(&last), None) => captured_by_playing[last] += chain.points.len(),
            _ => {}
        }
        match board[chain.points[0]] {
            b'B' => count.black += chain.points.len(),
            _ => count.white += chain.points.len(),
        }
    }
    for region in areas.iter().filter(is_region) {
        let touches = |colour| region.border.iter().any(|&at| board[at] == colour);
        let size = region.points.len();
        if touches(b'B') == touches(b'W') {
            count.shared += size;
        } else if size == 1 && captured_by_playing[region.points[0]] == 1 {
            count.ko += 1;
        } else if touches(b'B') {
            count.black += size;
        } else {
            count.white += size;
        }
    }
    Ok(count)
}

fn areas(board: &[u8], n: usize) -> Vec<Area> {
    let mut seen = vec![false; board.len()];
    let mut areas = Vec::new();
    for start in 0..board.len() {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let (mut points, mut border) = (vec![start], Vec::new());
        let mut visited = 0;
        while let Some(&point) = points.get(visited) {
            visited += 1;
            for next in neighbours(point, n) {
                if board[next] != board[start] {
                    border.push(next);
                } else if !std::mem::replace(&mut seen[next], true) {
                    points.push(next);
                }
            }
        }
        border.sort_unstable();
        border.dedup();
        areas.push(Area { points, border });
    }
    areas
}

fn neighbours(point: usize, n: usize) -> impl Iterator<Item = usize> {
    let (row, col) = (point / n, point % n);
    let sides = [
        (row > 0).then(|| point - n),
        (col > 0).then(|| point - 1),
        (col + 1 < n).then_some(point + 1),
        (row + 1 < n).then_some(point + n),
    ];
    IntoIterator::into_iter(sides).flatten()
}
