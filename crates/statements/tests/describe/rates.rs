//! How many real statements are read with no doubt. `GRIDJUDGE_STATEMENTS` names a folder that holds
//! checkouts of Molmin/atcoder-problems and zjx-kimi/CodeForces-Problems.

use std::{env, fs, path::Path};

use gridjudge_spec::description::Spec;
use gridjudge_statements::describe;
use itertools::Itertools;

#[test]
#[ignore = "it needs the statements that GRIDJUDGE_STATEMENTS names"]
fn the_corpus_of_statements_is_read_at_its_pinned_rates() {
    let root = env::var_os("GRIDJUDGE_STATEMENTS").expect("GRIDJUDGE_STATEMENTS is set");
    for (name, least_percent) in [("en.md", 85), ("problem.md", 57)] {
        let entries = walkdir::WalkDir::new(Path::new(&root)).sort_by_file_name();
        let statements = entries
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_name() == name);
        let statements = statements.skip(1).step_by(10).collect_vec();
        let mut sure = 0;
        for entry in &statements {
            let reading = describe(Some(&fs::read_to_string(entry.path()).unwrap()), &[]);
            if let Some(reading) = reading.ok().filter(|reading| reading.doubts.is_empty()) {
                let spec = Spec::parse(&reading.text).unwrap();
                sure += usize::from(spec.ensure_possible().is_ok());
            }
        }
        println!("{name}: {sure} of {}", statements.len());
        assert!(100 * sure / statements.len() >= least_percent);
    }
}
