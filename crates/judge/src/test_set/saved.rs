//! Failures that the fuzzer found, kept as ordinary tests: `NAME.in`, and `NAME.out` if the
//! answer is known.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::discover;
pub use super::discover::FAILURES;
use crate::board::Board;
use crate::files;
use crate::test::Test;

/// Inputs past the judge's limits are kept apart, and run only with `--large`.
const LARGE: &str = "large";
/// The file that tells whose failures a folder holds, where its place does not.
pub const LABEL: &str = ".package";

#[derive(Clone, Default)]
pub struct Failures {
    folder: PathBuf,
    /// One that is only read.
    earlier: Option<PathBuf>,
    label: Option<String>,
    board: Option<Board>,
    /// Where problems share a folder, each saves into one of its own name.
    pub(super) of_problem: Option<String>,
}

impl Failures {
    pub fn in_folder(problem: &Path, board: Option<Board>) -> Failures {
        let folder = problem.join(FAILURES);
        Failures {
            folder: folder.strip_prefix(".").unwrap_or(&folder).to_owned(),
            board,
            ..Failures::default()
        }
    }

    pub fn of_bundled(board: Board) -> Failures {
        Failures {
            folder: [FAILURES, board.info().id].iter().collect(),
            board: Some(board),
            ..Failures::default()
        }
    }

    /// Has new ones go to `folder`, since nothing is written into a package.
    pub fn save_elsewhere(&mut self, folder: PathBuf, label: Option<String>) {
        self.earlier = Some(std::mem::replace(&mut self.folder, folder));
        self.label = label;
        self.update_label();
    }

    /// It only helps to find the folder again, so failing is no error.
    fn update_label(&self) {
        let path = self.folder.join(LABEL);
        if let Some(label) = &self.label
            && std::fs::read_to_string(&path).ok().as_ref() != Some(label)
        {
            let _ = std::fs::write(path, label);
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn own_folder(&self) -> Option<PathBuf> {
        Some(self.folder.join(self.of_problem.as_ref()?))
    }

    pub(super) fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut folders = Vec::from_iter(self.earlier.clone());
        folders.push(self.folder.clone());
        folders.extend(self.own_folder());
        if self.board.is_some_and(Board::is_large) {
            folders.push(self.folder.join(LARGE));
        }
        let mut inputs = Vec::new();
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            inputs.extend(discover::search(folder, &[])?.inputs);
        }
        Ok(inputs)
    }

    /// Returns the input's path. Saving the same test again changes nothing.
    pub fn save(&self, test: &Test) -> Result<PathBuf> {
        let text = test.input.bytes()?;
        let folder = match self
            .board
            .and_then(|board| board.cells_beyond_judge_limit(&text))
        {
            Some(_) => self.folder.join(LARGE),
            None => self.own_folder().unwrap_or(self.folder.clone()),
        };
        let answer = test.answer.as_ref().map(|text| text.bytes()).transpose()?;
        let saved = save_in(&folder, &text, answer.as_deref())?;
        self.update_label();
        Ok(saved)
    }
}

/// Under the first number that is free, or that has the same input. Returns the input's path.
pub fn save_in(folder: &Path, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let input_path = folder.join(format!("{number}.in"));
        let answer_path = input_path.with_extension("out");
        let is_new = !input_path.exists();
        // An answer left without its input belongs to some other test.
        if is_new && answer_path.exists() || !files::write_new(&input_path, input)? {
            continue;
        }
        if let Some(answer) = answer
            && let Err(error) = files::write_new(&answer_path, answer)
        {
            if is_new {
                let _ = std::fs::remove_file(&input_path);
            }
            return Err(error);
        }
        return Ok(input_path);
    }
}
