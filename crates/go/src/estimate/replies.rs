//! The moves that a playout considers in answer to the last one.

use arrayvec::ArrayVec;

use super::grid::{Content, PlayoutBoard, Vertex};

type Candidates = ArrayVec<Vertex, 16>;
type ReplyRule = fn(&PlayoutBoard, Vertex, Content) -> Candidates;

/// Kinds of answer, most urgent first, with the percentage of turns on which each is tried.
/// In a finished game every attack has an answer, so playouts should nearly always stay local.
pub(super) const REPLIES: [(u32, ReplyRule); 4] = [
    (100, atari_moves),
    (100, nakade_moves),
    (70, two_liberty_moves),
    (80, contact_moves),
];

/// Captures the last stone, or saves a chain that it put in atari.
fn atari_moves(grid: &PlayoutBoard, last: Vertex, colour: Content) -> Candidates {
    let mut moves = Candidates::new();
    let mut consider = |chain_in_atari: Vertex| {
        let liberty = grid.chain(chain_in_atari).liberty_besides(&[]);
        if !moves.is_full() && grid.is_safe(liberty, colour) {
            moves.push(liberty);
        }
    };
    if grid.chain(last).liberties == 1 {
        consider(last);
    }
    for side in grid.sides(last) {
        if grid.cell(side) == colour && grid.chain(side).liberties == 1 {
            consider(side);
            let around = grid.stones(side).flat_map(|stone| grid.sides(stone));
            around
                .filter(|&next| {
                    grid.cell(next) == colour.opponent() && grid.chain(next).liberties == 1
                })
                .for_each(&mut consider);
        }
    }
    moves
}

/// Takes the vital point of an eye space that the last move closed or emptied.
fn nakade_moves(grid: &PlayoutBoard, last: Vertex, colour: Content) -> Candidates {
    let empty = grid
        .sides(last)
        .into_iter()
        .filter(|&side| grid.cell(side) == Content::Empty);
    empty
        .filter_map(|side| grid.nakade(side))
        .filter(|&vertex| grid.is_sensible(vertex, colour))
        .collect()
}

/// Takes the liberty by which a chain with two would gain more, whoever owns the chain.
fn two_liberty_moves(grid: &PlayoutBoard, last: Vertex, colour: Content) -> Candidates {
    let own = grid
        .sides(last)
        .into_iter()
        .filter(|&side| grid.cell(side) == colour);
    let short = own
        .chain([last])
        .filter(|&stone| grid.chain(stone).liberties == 2);
    let mut moves = Candidates::new();
    for stone in short {
        let gains = |&liberty: &Vertex| grid.liberties_after(liberty, grid.cell(stone)) >= 3;
        let liberties = grid.chain(stone).two_liberties_besides(&[]).into_iter();
        moves.extend(
            liberties
                .filter(gains)
                .filter(|&liberty| grid.is_safe(liberty, colour)),
        );
    }
    moves
}

fn contact_moves(grid: &PlayoutBoard, last: Vertex, colour: Content) -> Candidates {
    grid.sides(last)
        .into_iter()
        .filter(|&vertex| grid.is_safe(vertex, colour))
        .collect()
}
