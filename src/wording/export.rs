//! What `export` says about the file.

use gridjudge_judge::excerpt;
use gridjudge_judge::export::judges::OnlineJudge;
use gridjudge_judge::export::{ExportWarning, JoinWarning, Standalone};

fn name_of(judge: Option<&OnlineJudge>) -> &str {
    judge.map_or("the judge", |judge| &judge.name)
}

pub fn warning(warning: &ExportWarning, judge: Option<&OnlineJudge>) -> String {
    let judge = name_of(judge);
    let text = match warning {
        ExportWarning::Joining(warning) => join_warning(warning, judge),
        ExportWarning::LostFlag(flag) => format!("{judge} will build it without {flag}"),
        ExportWarning::Minified(kb) => format!(
            "the libraries' comments and indentation are left out, as {kb} KB is too long for {judge}"
        ),
        ExportWarning::NoOnlineJudge => {
            format!("the file reads ONLINE_JUDGE, which {judge} does not define")
        }
        ExportWarning::EditionNotOffered(own) => {
            format!("the source has edition {own}, which {judge} does not offer")
        }
    };
    excerpt::one_line(&text)
}

fn join_warning(warning: &JoinWarning, judge: &str) -> String {
    match warning {
        JoinWarning::HasInclude { header } => {
            format!("__has_include({header}) is true here, and so it is in the file")
        }
        JoinWarning::CrateVersion {
            name,
            here,
            on_judge,
        } => {
            format!("it is built here with {name} {here}, and {judge} has {on_judge}")
        }
        JoinWarning::DynamicImport { place } => {
            format!("{place}: what is imported here is not known until it runs")
        }
        JoinWarning::OptionalImport { place, module } => {
            format!(
                "{place}: {module} is not joined, so this import will fail unless {judge} has it"
            )
        }
        JoinWarning::OwnPath { place } => {
            format!("{place}: __file__ will be another path on {judge}")
        }
    }
}

/// A Rust edition is a bare year.
fn standard(name: &str) -> String {
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("edition {name}")
    } else {
        name.to_owned()
    }
}

pub fn compiled(standalone: &Standalone) -> String {
    match &standalone.standard {
        Some(name) => format!("it compiles alone as {}", standard(name)),
        None => "it compiles alone".to_owned(),
    }
}

/// Advice for a file that failed under the standard which the user would have picked.
pub fn other_standard(standalone: &Standalone) -> Option<String> {
    let failed = standard(standalone.failed_standards.first()?);
    let used = standard(standalone.standard.as_ref()?);
    Some(format!(
        "it does not compile as {failed}, so submit it as {used}"
    ))
}

pub fn not_exported(judge: Option<&OnlineJudge>) -> String {
    let judge = name_of(judge);
    format!(
        "nothing is exported: the file must compile as on {judge}, without your include paths and macros"
    )
}
