//! From what a user typed to the problem that they mean.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridjudge_checker::{BoardProblem, PROBLEMS};
use gridjudge_judge::{Hint, files};
use gridjudge_spec::text::quote;
use itertools::Itertools;

pub use super::package::is_archive;

pub enum Found {
    Bundled(&'static dyn BoardProblem),
    /// Or a zip.
    Folder,
}

/// An exact id wins over a folder of that name, and a folder over any looser spelling.
pub fn problem(name: &Path) -> Result<Found> {
    let text = name.to_string_lossy();
    if gridjudge_checker::find(&text).is_none() && name.is_dir() || is_archive(name) {
        return Ok(Found::Folder);
    }
    if let Some(problem) = by_name(&text) {
        return Ok(Found::Bundled(problem));
    }
    let quoted = quote(text.as_bytes());
    if name.is_file() {
        bail!("{quoted} is a file; the problem comes first, as an id or a folder such as `.`");
    }
    if let several @ [_, _, ..] = &starting_with(name)[..] {
        bail!("{quoted} may be {}", files::alternatives(several));
    }
    let unknown = format!("{quoted} is not a folder or a bundled problem");
    let close = suggestions(&text);
    if close.is_empty() {
        return Err(Hint::ListProblems.error(unknown));
    }
    bail!("{unknown}; did you mean {}?", close.join(" or "))
}

/// The one folder of a contest that `name` stands for, as `a` does for `a-some-name`.
pub fn by_letter(name: &Path) -> Option<PathBuf> {
    let is_exact = name.exists() || gridjudge_checker::find(name.to_str()?).is_some();
    let only = starting_with(name).into_iter().exactly_one().ok()?;
    (!is_exact).then_some(only)
}

fn starting_with(name: &Path) -> Vec<PathBuf> {
    let start = files::lower_name(name);
    let fits = |folder: &PathBuf| {
        let whole = files::lower_name(folder);
        let rest = whole.strip_prefix(&start);
        folder.is_dir() && rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let folders = files::entries_in(files::folder_of(name))
        .into_iter()
        .filter(fits);
    let as_typed = |folder: PathBuf| Some(name.with_file_name(folder.file_name()?));
    folders.filter_map(as_typed).collect()
}

/// For the commands that have nothing to work with in a folder.
pub fn bundled(name: &Path) -> Result<&'static dyn BoardProblem> {
    let loose = || by_name(name.to_str()?);
    match problem(name)? {
        Found::Bundled(problem) => Ok(problem),
        Found::Folder => loose()
            .ok_or_else(|| Hint::ListProblems.error("this needs a bundled problem, not a folder")),
    }
}

fn plain(text: &str) -> String {
    let kept = text.chars().filter(char::is_ascii_alphanumeric);
    kept.collect::<String>().to_ascii_lowercase()
}

fn spellings(problem: &dyn BoardProblem) -> impl Iterator<Item = String> {
    let info = problem.info();
    info.aliases
        .iter()
        .chain([&info.id])
        .map(|name| plain(name))
}

/// An address's site, and the parts of it that have a digit: `codeforces`, then `1551 d2`.
/// That is the same for every way of reaching a problem on one judge.
fn address_key(address: &str) -> Option<(String, Vec<String>)> {
    let address = address.to_ascii_lowercase();
    let address = address.split('#').next()?.rsplit("://").next()?;
    let (host, path) = address.split_once('/')?;
    let site = host.split('.').rev().skip(1).find(|part| *part != "com")?;
    let parts = path.split(['/', '?', '&', '=']);
    let parts = parts.filter(|part| part.contains(|c: char| c.is_ascii_digit()));
    Some((site.to_owned(), parts.map(str::to_owned).sorted().collect()))
}

/// By id in any case and punctuation, by alias, or by address.
pub fn by_name(text: &str) -> Option<&'static dyn BoardProblem> {
    let (name, address) = (plain(text), address_key(text.trim()));
    let is_path = text.starts_with(['.', '/']) || !text.is_ascii();
    PROBLEMS.iter().copied().find(|problem| {
        let by_address = address.is_some() && address == address_key(problem.info().url);
        by_address || !is_path && spellings(*problem).contains(&name)
    })
}

fn suggestions(text: &str) -> Vec<&'static str> {
    let name: String = plain(text).chars().take(40).collect();
    let distance = |problem: &&&dyn BoardProblem| {
        let to = |spelling: String| {
            let is_part = name.len() >= 2 && spelling.contains(&name);
            if is_part {
                1
            } else {
                strsim::damerau_levenshtein(&name, &spelling)
            }
        };
        spellings(**problem).map(to).min().unwrap_or(usize::MAX)
    };
    let close = PROBLEMS
        .iter()
        .filter(|p| distance(p) <= name.len().div_ceil(4).min(3));
    let closest = close.min_set_by_key(distance);
    closest.iter().map(|problem| problem.info().id).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_and_addresses_are_recognised_however_they_are_written() {
        for (typed, id) in [
            ("1551D2", Some("cf1551d2")),
            ("CF 1551 D1", Some("cf1551d1")),
            ("luogu_P1228", Some("luogu-p1228")),
            (
                "https://codeforces.com/contest/1551/problem/D2?locale=en",
                Some("cf1551d2"),
            ),
            (
                "m1.codeforces.com/problemset/problem/1551/D1/",
                Some("cf1551d1"),
            ),
            (
                "http://acm.timus.ru/problem.aspx?num=1401&space=1",
                Some("timus1401"),
            ),
            (
                "https://www.luogu.com.cn/problem/P1911#submit",
                Some("luogu-p1911"),
            ),
            ("https://cses.fi/problemset/task/2423/", Some("cses2423")),
            ("https://codeforces.com/contest/1551/problem/E", None),
            ("https://example.com/task/2423", None),
            ("./tromino", None),
            ("", None),
        ] {
            assert_eq!(by_name(typed).map(|p| p.info().id), id, "{typed}");
        }
    }

    #[test]
    fn near_misses_get_a_suggestion() {
        assert_eq!(suggestions("trominoe"), ["tromino"]);
        assert_eq!(suggestions("cf1551"), ["cf1551d1", "cf1551d2"]);
        assert!(suggestions("knapsack").is_empty());
    }
}
