//! Builds a [`Problem`] from a name and the caller's options. There is one loader for each kind of
//! place that a problem may come from.

mod bundled;
mod folder;
mod folder_jury;
pub mod lookup;
mod named_files;
pub mod settings;
mod unused;

use std::path::Path;

use anyhow::Result;

use crate::monitor::Monitor;
use crate::options::Options;
use crate::problem::Problem;
use lookup::Found;

/// Runs no program.
pub fn problem(name: &Path, options: &Options, monitor: &Monitor) -> Result<Problem> {
    let problem = match lookup::problem(name)? {
        Found::Bundled(rules) => bundled::load(rules, options, monitor)?,
        Found::Folder => folder::load(name, options, monitor)?,
    };
    unused::mention_options(&problem, options, monitor);
    Ok(problem)
}
