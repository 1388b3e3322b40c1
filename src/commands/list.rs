use anyhow::Result;
use gridjudge_checker::{PROBLEMS, ProblemInfo};
use gridjudge_judge::units;
use serde_json::json;

use crate::cli::List;
use crate::console;
use crate::report::table::table;

pub fn run(args: List) -> Result<u8> {
    let infos = PROBLEMS.iter().map(|problem| problem.info());
    if args.json {
        let entry = |info: &ProblemInfo| {
            json!({
                "id": info.id,
                "title": info.title,
                "url": Some(info.url).filter(|url| !url.is_empty()),
                "time_limit_ms": info.time_limit.as_millis(),
                "memory_limit_mb": info.memory_limit_mb,
            })
        };
        console::print_json(&json!({ "problems": Vec::from_iter(infos.map(entry)) }))?;
    } else {
        let row = |info: &ProblemInfo| {
            let limits = format!(
                "{}, {} MB",
                units::seconds(info.time_limit),
                info.memory_limit_mb
            );
            vec![info.id.into(), info.title.into(), limits, info.url.into()]
        };
        console::print(&table(
            &["id", "problem", "limits", "address"],
            "llll",
            infos.map(row).collect(),
        ))?;
    }
    Ok(0)
}
