//! The head and tail of a stream of any length.

use std::collections::VecDeque;

use gridjudge_text::{cut_character_length, without_cut_character};

const HALF: usize = 8 << 10;

/// Keeps both ends, because a sanitizer says what matters first and a traceback says it last.
#[derive(Clone, Default)]
pub(crate) struct StderrExcerpt {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    omitted: u64,
}

impl StderrExcerpt {
    pub fn push(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min(HALF - self.head.len()));
        self.head.extend(head);
        self.tail.extend(rest);
        let excess = self.tail.len().saturating_sub(HALF);
        self.tail.drain(..excess);
        self.omitted += excess as u64;
    }

    /// How many bytes were written in all.
    pub fn length(&self) -> u64 {
        (self.head.len() + self.tail.len()) as u64 + self.omitted
    }

    pub fn text(&self) -> String {
        let (mut head, tail) = (self.head.clone(), Vec::from(self.tail.clone()));
        if self.omitted == 0 {
            head.extend(tail);
            return String::from_utf8_lossy(&head).into_owned();
        }
        let kept_head = without_cut_character(&head);
        let kept_tail = &tail[cut_character_length(&tail)..];
        let torn = head.len() - kept_head.len() + tail.len() - kept_tail.len();
        format!(
            "{}\n[... {} bytes omitted ...]\n{}",
            String::from_utf8_lossy(kept_head),
            self.omitted + torn as u64,
            String::from_utf8_lossy(kept_tail)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_across_the_middle_survives() {
        let text = "棋".repeat(5000);
        let mut excerpt = StderrExcerpt::default();
        text.as_bytes()
            .chunks(7)
            .for_each(|chunk| excerpt.push(chunk));
        assert_eq!(excerpt.text(), text);
    }

    #[test]
    fn no_character_is_cut_at_either_edge_of_the_gap() {
        let mut excerpt = StderrExcerpt::default();
        excerpt.push("棋".repeat(10_000).as_bytes());
        let (kept, omitted) = ("棋".repeat(HALF / 3), 30_000 - HALF / 3 * 6);
        let expected = format!("{kept}\n[... {omitted} bytes omitted ...]\n{kept}");
        assert_eq!(excerpt.text(), expected);
    }

    #[test]
    fn the_middle_of_a_long_stream_is_counted() {
        let (head, tail) = ("a".repeat(HALF), "z".repeat(HALF));
        let mut excerpt = StderrExcerpt::default();
        excerpt.push(format!("{head}123{tail}").as_bytes());
        assert_eq!(
            excerpt.text(),
            format!("{head}\n[... 3 bytes omitted ...]\n{tail}")
        );
    }
}
