use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_go::{CountOptions, DeadStones, Engine, Game, limits};
use gridjudge_judge::{LaunchMode, Pool, Unit, files};
use gridjudge_runner::interrupt;
use walkdir::WalkDir;

use crate::cli::Go;
use crate::report::go::{self as report, Counted};
use crate::{console, picture, status};

pub fn run(args: Go) -> Result<u8> {
    let picture = picture::destination(&args.output)?;
    if args.engine.is_some() {
        // So that Ctrl-C ends the engines too.
        interrupt::install()?;
    }
    let (options, files) = (options(&args), records(&args.files)?);
    let monitor = console::monitor();
    let stage = monitor.stage("counting", Some(files.len() as u64), Unit::Items);
    let count_file = |_: &mut _, file: &PathBuf| {
        ensure!(!interrupt::requested(), "interrupted");
        let games = match files::read(file, limits::MAX_FILE_BYTES as u64) {
            Ok(bytes) => gridjudge_go::read_games(&bytes),
            Err(error) => vec![Err(error)],
        };
        let numbered = games.len() > 1;
        let count = |(number, game): (usize, Result<Game>)| Counted {
            file: file.clone(),
            number: numbered.then_some(number),
            count: game
                .and_then(|game| game.count(&options))
                .map_err(|error| error.root_cause().to_string()),
        };
        let counted: Vec<_> = (1..)
            .zip(games)
            .take_while(|_| !interrupt::requested())
            .map(count)
            .collect();
        stage.advance(1);
        Ok(counted)
    };
    let games: Vec<_> = Pool::new(args.jobs.count(), &monitor, LaunchMode::Quick)
        .map(files.iter(), count_file)?
        .into_iter()
        .flatten()
        .collect();
    drop(stage);
    ensure!(!interrupt::requested(), "interrupted");
    ensure!(
        picture.is_none() || games.len() == 1,
        "-o draws one game, and there are {}",
        games.len()
    );
    for game in &games {
        if let Err(cause) = &game.count {
            console::error(&anyhow::anyhow!("{}: {cause}", game.name()));
        }
    }
    match &games[..] {
        _ if args.json => games
            .iter()
            .try_for_each(|game| console::print_json(&report::json(game)))?,
        [game] => game
            .count
            .iter()
            .try_for_each(|count| console::print(&report::one(&game.name(), count)))?,
        several => console::print(&report::many(several))?,
    }
    let mut drawn = Ok(());
    if let Some((format, destination)) = &picture
        && let Ok(count) = &games[0].count
    {
        let figure = report::figure(&games[0].name(), count);
        drawn = (format.render(&figure.title, &figure)).and_then(|it| destination.write(&it));
    }
    let all_counted = games.iter().all(|game| game.count.is_ok());
    let status = if all_counted { 0 } else { status::FAULT };
    Ok(status::after_writing(status, drawn))
}

fn options(args: &Go) -> CountOptions {
    let engine = args.engine.clone().map(|command| Engine {
        command,
        timeout: args.engine_timeout,
        must_stop: interrupt::requested,
    });
    CountOptions {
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
