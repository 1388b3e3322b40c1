use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_go::{Count, DeadStones, Engine, Game, Options, limits};
use gridjudge_runner::interrupt;
use walkdir::WalkDir;

use super::go_report;
use crate::cli::Go;
use crate::console::{self, Unit};
use crate::files;
use crate::judging::Pool;
use crate::picture;

/// One game of one file, or why there is none.
pub struct Counted {
    pub file: PathBuf,
    /// From 1, if the file has several.
    pub number: Option<usize>,
    pub count: Result<Count, String>,
}

impl Counted {
    pub fn name(&self) -> String {
        let number = self.number.map(|number| format!(", game {number}"));
        files::name_of(&self.file) + &number.unwrap_or_default()
    }
}

pub fn run(args: Go) -> Result<u8> {
    let picture = picture::destination(&args.output)?;
    if args.engine.is_some() {
        // Lets the games in hand finish, so that their engines are ended.
        interrupt::install()?;
    }
    let (options, files) = (options(&args), records(&args.files)?);
    let bar = console::progress("counting", Some(files.len() as u64), Unit::Items);
    let count_file = |_: &mut _, file: &PathBuf| {
        ensure!(!interrupt::requested(), "interrupted");
        let games = read(file);
        let numbered = games.len() > 1;
        let count = |(number, game): (usize, Result<Game, String>)| Counted {
            file: file.clone(),
            number: numbered.then_some(number),
            count: game.and_then(|game| game.count(&options).map_err(|error| error.to_string())),
        };
        let counted: Vec<_> = (1..)
            .zip(games)
            .take_while(|_| !interrupt::requested())
            .map(count)
            .collect();
        bar.inc(1);
        Ok(counted)
    };
    let games: Vec<_> = Pool::new(args.jobs.count())
        .map(files.iter(), count_file)?
        .into_iter()
        .flatten()
        .collect();
    drop(bar);
    ensure!(!interrupt::requested(), "interrupted");
    if let Some((format, destination)) = picture {
        ensure!(
            games.len() == 1,
            "-o draws one game, and there are {}",
            games.len()
        );
        if let Ok(count) = &games[0].count {
            let figure = go_report::figure(&games[0].name(), count);
            destination.write(&format.render(&figure.title, &figure)?)?;
        }
    }
    for game in &games {
        if let Err(cause) = &game.count {
            console::error(&format!("{}: {cause}", game.name()));
        }
    }
    match &games[..] {
        _ if args.json => games
            .iter()
            .try_for_each(|game| console::print_json(&go_report::json(game)))?,
        [game] => game
            .count
            .iter()
            .try_for_each(|count| console::print(&go_report::one(&game.name(), count)))?,
        several => console::print(&go_report::many(several))?,
    }
    Ok(if games.iter().all(|game| game.count.is_ok()) {
        0
    } else {
        crate::EXIT_FAULT
    })
}

fn options(args: &Go) -> Options {
    let engine = args.engine.clone().map(|command| Engine {
        command,
        timeout: args.engine_timeout,
    });
    Options {
        rules: args.rules,
        scoring: args.scoring,
        komi: args.komi,
        handicap_points: args.handicap_points,
        seki_points: args.seki_points,
        false_eye_points: args.false_eye_points,
        prisoners: args.prisoners,
        dead: engine
            .map(DeadStones::Engine)
            .or(args.dead.clone())
            .unwrap_or_default(),
    }
}

/// The files named, with each folder replaced by the SGF files under it.
fn records(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in named {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let is_sgf = |path: &Path| {
            path.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"))
        };
        files.extend(
            WalkDir::new(path)
                .sort_by_file_name()
                .into_iter()
                .filter_map(|entry| match entry {
                    Ok(entry) => (!entry.file_type().is_dir() && is_sgf(entry.path()))
                        .then(|| entry.into_path()),
                    // Kept, so that reading it reports why it cannot be read.
                    Err(error) => error.path().map(Path::to_owned),
                }),
        );
    }
    ensure!(
        !files.is_empty(),
        "there is no .sgf file in {}",
        files::name_of(&named[0])
    );
    Ok(files)
}

fn read(file: &Path) -> Vec<Result<Game, String>> {
    let games = match files::is_stdin(file) {
        false => gridjudge_go::read_file(file),
        true => match files::read(file, limits::MAX_FILE_BYTES as u64) {
            Ok(bytes) => gridjudge_go::read_games(&bytes),
            Err(error) => return vec![Err(format!("{error:#}"))],
        },
    };
    games
        .into_iter()
        .map(|game| game.map_err(|error| error.to_string()))
        .collect()
}
