//! Counting a Go position in which every stone is alive.

use gridjudge_spec::scanner::{SHORT_TOKEN, Scanner};
use gridjudge_spec::text::printable;
use gridjudge_spec::whitespace::Separator;
use itertools::Itertools;

use crate::boards::position::Position;
use crate::bundled::ProblemRules;
use crate::rejection::Checked;
use crate::{CellContent, Rejection, Rule, Sketch};

pub struct GoScore;

/// Each line's name, its value in half points, and the kind of empty point that it is about.
fn lines(contents: &[CellContent]) -> [(&'static str, usize, CellContent); 4] {
    let count = |kind| contents.iter().filter(|&&content| content == kind).count();
    let shared = count(CellContent::SharedPoint);
    let colour = |name, stone, point| (name, 2 * (count(stone) + count(point)) + shared, point);
    [
        colour("black", CellContent::BlackStone, CellContent::BlackPoint),
        colour("white", CellContent::WhiteStone, CellContent::WhitePoint),
        ("shared", 2 * shared, CellContent::SharedPoint),
        ("ko", 2 * count(CellContent::KoPoint), CellContent::KoPoint),
    ]
}

/// Whether `token` is a whole number, or one with `.5`.
fn is_count(token: &[u8]) -> bool {
    let whole = token.strip_suffix(b".5").unwrap_or(token);
    gridjudge_spec::scanner::parse_integer(whole).is_some()
}

impl ProblemRules for GoScore {
    type Case = Position;

    fn check(position: &Position, output: &mut Scanner) -> Checked {
        let contents = position.contents();
        for (name, halves, kind) in lines(&contents) {
            if output.read(Separator::Line, SHORT_TOKEN) != name.as_bytes() {
                return Err(Rejection::of_token(
                    output,
                    Rule::Format,
                    format!("the word {name}"),
                ));
            }
            let value = format!("{}{}", halves / 2, ["", ".5"][halves % 2]);
            let token = output.read(Separator::Space, SHORT_TOKEN);
            if !is_count(token) {
                return Err(Rejection::of_token(
                    output,
                    Rule::Format,
                    "a count such as 7 or 7.5",
                ));
            } else if token != value.as_bytes() {
                let rejection =
                    Rejection::of_token(output, Rule::PointCount, format!("{name} {value}"));
                // A ko is the usual reason why any of the four is off, so it is marked first.
                let kos = contents
                    .iter()
                    .positions(|&content| content == CellContent::KoPoint);
                let own = contents.iter().positions(|&content| content == kind);
                let marked = kos.chain(own).unique().take(24);
                return Err(rejection.on(marked.map(|index| position.cell_at(index))));
            }
        }
        Ok(())
    }

    fn sketch(position: &Position, output: &mut Scanner, sketch: &mut Sketch) {
        for (index, content) in position.contents().into_iter().enumerate() {
            sketch.put(position.cell_at(index), content);
        }
        let mut word = || {
            let token = String::from_utf8_lossy(output.read(Separator::Space, SHORT_TOKEN));
            printable(&token.chars().take(12).collect::<String>())
        };
        let said = (0..4).map(|_| format!("{} {}", word(), word()));
        sketch.remark = Some(said.filter(|line| line != " ").join(", "));
    }
}
