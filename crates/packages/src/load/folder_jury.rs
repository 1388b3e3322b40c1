//! Who judges in a folder, from its settings and the options, which win.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_checker::Comparison;
use gridjudge_judge::jury::{Checker, Interactor};
use gridjudge_judge::note::IgnoredSetting;
use gridjudge_judge::{Board, Compare, Hint, Jury, Monitor, Options, Protocol, Tool, Verifier};

use super::lookup;
use super::named_files::chosen;
use super::settings::{Settings, TOLERANCES};

pub fn assemble(
    folder: &Path,
    settings: &Settings,
    options: &Options,
    tool: &dyn Fn(&'static str, PathBuf) -> Tool,
    monitor: &Monitor,
) -> Result<Jury> {
    let interactor = chosen(folder, &options.interactor, &settings.interactor);
    // Asking for a comparison on the command line sets the folder's checker aside.
    let compares = options.sets_comparison();
    ensure!(
        interactor.is_none() || !compares && options.brute.is_none(),
        Hint::NameCheckerOfReport.error("an interactor gives the verdict itself")
    );
    let set_checker = settings.checker.clone().filter(|_| !compares);
    let checker = chosen(folder, &options.checker, &set_checker);
    let id = options.checker.as_ref().or(set_checker.as_ref());
    let id = id.filter(|_| !checker.as_deref().is_some_and(Path::is_file));
    let protocol = options.protocol.or(settings.protocol);
    ensure!(
        protocol != Some(Protocol::Cms) || interactor.is_none(),
        "CMS's protocol is supported for a checker, and not for an interactor"
    );

    let verifier = match (id.and_then(|id| lookup::by_name(id.to_str()?)), checker) {
        (Some(rules), _) => Verifier::Board(Board {
            rules,
            scale: options.scale(),
        }),
        (None, Some(path)) => {
            Verifier::Checkers(vec![Checker::new(tool("checker", path), protocol)])
        }
        (None, None) if interactor.is_some() => Verifier::Nothing,
        (None, None) => Verifier::Compare(comparison(settings, options, monitor)?),
    };
    let sets_comparison = settings.compare.is_some() || settings.tolerance.is_some();
    if sets_comparison && (settings.checker.is_some() || settings.interactor.is_some()) {
        monitor.note(IgnoredSetting::ComparisonBesideChecker);
    }
    if settings.brute.is_some() && settings.interactor.is_some() {
        monitor.note(IgnoredSetting::BruteForceBesideInteractor);
    }
    let has_checker = matches!(verifier, Verifier::Checkers(_));
    let brute = chosen(folder, &options.brute, &settings.brute).filter(|_| interactor.is_none());
    let lacks_interactor = settings.interactive && interactor.is_none();
    Ok(Jury {
        interactor: interactor.map(|path| Interactor {
            tool: tool("interactor", path),
            // Only testlib has both an interactor and a checker.
            protocol: protocol
                .filter(|_| !has_checker)
                .unwrap_or(Protocol::Testlib),
        }),
        brute: brute.map(|path| tool("brute force", path)),
        input_file: settings.input_file.clone(),
        output_file: settings.output_file.clone(),
        ..Jury::new(if lacks_interactor {
            Verifier::Missing
        } else {
            verifier
        })
    })
}

fn comparison(settings: &Settings, options: &Options, monitor: &Monitor) -> Result<Comparison> {
    let tolerance = options
        .tolerance
        .or(settings.tolerance.map(|tolerance| tolerance.0));
    ensure!(
        tolerance.is_none_or(|tolerance| TOLERANCES.contains(&tolerance)),
        "the tolerance must be from 1e-15 to 1"
    );
    // A tolerance on the command line outranks a setting that allows none.
    let allows_error = |set: &Compare| matches!(set, Compare::CaseBlind | Compare::Float);
    let set = settings
        .compare
        .filter(|set| options.tolerance.is_none() || allows_error(set));
    let compare = options.compare.or(set);
    let is_overruled = options.compare.is_some() && options.tolerance.is_none();
    if tolerance.is_some()
        && compare.is_some_and(|compare| !allows_error(&compare))
        && !is_overruled
    {
        monitor.note(IgnoredSetting::ToleranceInExactComparison);
    }
    Ok(match (compare, tolerance) {
        (Some(Compare::Exact), _) => Comparison::Exact,
        (Some(Compare::Tokens), _) | (None, None) => Comparison::Tokens,
        (Some(Compare::CaseBlind), None) => Comparison::CaseBlind,
        (Some(Compare::CaseBlind), Some(tolerance)) => Comparison::CaseBlindFloat(tolerance),
        (Some(Compare::Float) | None, _) => Comparison::Float(tolerance.unwrap_or(1e-6)),
    })
}
