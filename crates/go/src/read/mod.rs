//! From the bytes of a file to games.

mod decode;
mod diagram;
mod outline;
mod record;
mod replay;

use anyhow::{Result, anyhow};

use crate::Game;
use crate::limits::MAX_FILE_BYTES;

/// Reads an SGF collection or a text board, in any common encoding.
///
/// There is one entry for each game and never none: a game with an illegal move does not spoil the
/// others, and a fault in the file as a whole is the last entry.
pub fn read_games(bytes: &[u8]) -> Vec<Result<Game>> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return vec![Err(anyhow!(
            "the file is larger than the limit of {limit} MiB"
        ))];
    }
    let (text, note) = decode::decode(bytes);
    if text.trim().is_empty() {
        return vec![Err(anyhow!("the file is empty"))];
    }
    let mut games: Vec<_> = outline::GameOutlines::new(&text)
        .map(|outline| record::read(outline?))
        .collect();
    if games.is_empty() {
        games.push(diagram::read(&text));
    }
    for game in games.iter_mut().flatten() {
        game.notes.splice(..0, note.clone());
    }
    games
}
