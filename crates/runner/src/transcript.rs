//! A bounded record of what two programs said to each other.

use crate::Side;
use gridjudge_text::without_cut_character;
use std::collections::VecDeque;

const LINES_AT_EACH_END: usize = 100;
const MAX_LINE_BYTES: usize = 200;

#[derive(Default)]
pub(crate) struct Transcript {
    head: Vec<(Side, String)>,
    tail: VecDeque<(Side, String)>,
    omitted: u64,
    is_closed: bool,
    unfinished: [Vec<u8>; 2],
}

impl Transcript {
    /// Nobody hears what a solution says once the interactor has ended.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    pub fn record(&mut self, side: Side, bytes: &[u8]) {
        if self.is_closed {
            return;
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let text = piece.strip_suffix(b"\n").unwrap_or(piece);
            let line = &mut self.unfinished[side as usize];
            // One byte too many shows that the line was cut.
            line.extend(&text[..text.len().min(MAX_LINE_BYTES + 1 - line.len())]);
            if piece.ends_with(b"\n") {
                self.end_line(side);
            }
        }
    }

    fn end_line(&mut self, side: Side) {
        let mut bytes = std::mem::take(&mut self.unfinished[side as usize]);
        if bytes.len() > MAX_LINE_BYTES {
            bytes.splice(
                without_cut_character(&bytes[..MAX_LINE_BYTES]).len()..,
                *b"...",
            );
        }
        let line = String::from_utf8_lossy(&bytes)
            .trim_end_matches('\r')
            .to_owned();
        if self.head.len() < LINES_AT_EACH_END {
            return self.head.push((side, line));
        }
        if self.tail.len() == LINES_AT_EACH_END {
            self.tail.pop_front();
            self.omitted += 1;
        }
        self.tail.push_back((side, line));
    }

    pub fn into_lines(mut self) -> Vec<(Side, String)> {
        for side in Side::BOTH {
            if !self.unfinished[side as usize].is_empty() {
                self.end_line(side);
            }
        }
        if self.omitted > 0 {
            let note = format!("[... {} lines omitted ...]", self.omitted);
            self.head.push((self.tail[0].0, note));
        }
        self.head.extend(self.tail);
        self.head
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_joined_across_chunks_and_cut_when_long() {
        let mut transcript = Transcript::default();
        transcript.record(Side::Solution, b"? 1");
        transcript.record(Side::Solution, b"2\r\n");
        transcript.record(Side::Interactor, "棋".repeat(5000).as_bytes());
        let cut = "棋".repeat(MAX_LINE_BYTES / 3) + "...";
        let expected = [(Side::Solution, "? 12".to_owned()), (Side::Interactor, cut)];
        assert_eq!(transcript.into_lines(), expected);
    }
}
