//! The head and tail of a stream of any length.

use std::collections::VecDeque;

const HALF: usize = 8 << 10;

/// Keeps both ends, because a sanitizer says what matters first and a traceback says it last.
#[derive(Default)]
pub(crate) struct Excerpt {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    omitted: u64,
}

impl Excerpt {
    pub fn push(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min(HALF - self.head.len()));
        self.head.extend(head);
        self.tail.extend(rest);
        let excess = self.tail.len().saturating_sub(HALF);
        self.tail.drain(..excess);
        self.omitted += excess as u64;
    }

    pub fn text(&self) -> String {
        let mut bytes = self.head.clone();
        if self.omitted > 0 {
            bytes.extend(format!("\n[... {} bytes omitted ...]\n", self.omitted).bytes());
        }
        bytes.extend(&self.tail);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_across_the_middle_survives() {
        let text = "棋".repeat(5000);
        let mut excerpt = Excerpt::default();
        text.as_bytes()
            .chunks(7)
            .for_each(|chunk| excerpt.push(chunk));
        assert_eq!(excerpt.text(), text);
    }

    #[test]
    fn the_middle_of_a_long_stream_is_counted() {
        let (head, tail) = ("a".repeat(HALF), "z".repeat(HALF));
        let mut excerpt = Excerpt::default();
        excerpt.push(format!("{head}123{tail}").as_bytes());
        assert_eq!(
            excerpt.text(),
            format!("{head}\n[... 3 bytes omitted ...]\n{tail}")
        );
    }
}
