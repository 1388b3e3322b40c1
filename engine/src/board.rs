//! One of the checker crate's board problems, at the scale in force.

use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridjudge_checker::{Info, Scale, Strictness};

use crate::files;

#[derive(Clone, Copy)]
pub struct Board {
    pub rules: &'static dyn gridjudge_checker::Problem,
    pub scale: Scale,
}

impl Board {
    pub fn new(rules: &'static dyn gridjudge_checker::Problem, large: bool) -> Board {
        let scale = if large { Scale::Large } else { Scale::Judge };
        Board { rules, scale }
    }

    pub fn info(self) -> &'static Info {
        self.rules.info()
    }

    pub fn is_large(self) -> bool {
        self.scale == Scale::Large
    }

    /// The file's input in the strict format. It is streamed, so that an endless or absurd one is
    /// refused at its first token.
    pub fn read_input(self, path: &Path, strictness: Strictness) -> Result<Vec<u8>> {
        let mut text: Box<dyn BufRead> = match strictness {
            Strictness::Strict => Box::new(BufReader::new(files::open(path)?)),
            Strictness::Lenient => files::open_text(path)?,
        };
        let valid = self.rules.validate(&mut text, self.scale, strictness);
        Ok(valid.with_context(|| files::name_of(path))?.text.into())
    }

    /// The cells of a valid input that the judge itself would not give.
    pub(crate) fn cells_past_the_judge(self, input: &[u8]) -> Option<u64> {
        let valid_at = |scale| {
            self.rules
                .validate(&mut &input[..], scale, Strictness::Lenient)
        };
        let is_past = self.is_large() && valid_at(Scale::Judge).is_err();
        Some(is_past.then(|| valid_at(Scale::Large))?.ok()?.cells)
    }

    /// Checks a size that the user gave with `flag`.
    pub(crate) fn ensure_size(self, flag: &str, size: u64) -> Result<()> {
        let (least, most) = self.info().sizes(self.scale).into_inner();
        let hint = match *self.info().sizes(Scale::Large).end() {
            limit if limit > most => format!(", or to {limit} with --large"),
            _ => String::new(),
        };
        ensure!(
            (least..=most).contains(&size),
            "{flag} {size}: sizes of {} go from {least} to {most}{hint}",
            self.info().id
        );
        Ok(())
    }
}
