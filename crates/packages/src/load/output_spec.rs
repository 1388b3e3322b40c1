//! Makes a description of the output the checker: the folder's own, or one that is named.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridjudge_judge::jury::OutputDescription;
use gridjudge_judge::{Monitor, Verifier, files};

use super::named_files::chosen;
use super::settings::{DESCRIPTION_FILE, OUTPUT_FILE, Settings};
use super::{Loading, Purpose, implied};
use crate::load::named_files::read_spec_file;

impl Loading<'_> {
    /// Returns whether there is one.
    pub(super) fn find_output_spec(&mut self, solution: Option<&Path>) -> Result<bool> {
        let Some(folder) = self.root.clone() else {
            return Ok(false);
        };
        let Some(path) = self.output_spec_in(&folder)? else {
            return Ok(false);
        };
        let problem = &mut self.problem;
        let name = files::name_of(path.file_name().unwrap_or_default().as_ref());
        let mut from_statement = None;
        if problem.inputs.description.is_none() {
            let listing = problem.test_set.list(solution, &Monitor::silent())?;
            from_statement = implied::from_statement(&folder, &listing, self.monitor)?;
        }
        let Some(input) = problem
            .inputs
            .description
            .as_ref()
            .or(from_statement.as_ref())
        else {
            bail!("{name} reads the input by the names in {DESCRIPTION_FILE}, and there is none");
        };
        let mut file = read_spec_file(&path, self.monitor)?;
        file.name = name;
        let output = OutputDescription::parse(file, &input.spec)?;
        problem.jury.verifier = Verifier::Described(output.into());
        if matches!(self.purpose, Purpose::Fuzzing) && problem.inputs.generator.is_none() {
            problem.inputs.description = problem.inputs.description.take().or(from_statement);
        }
        Ok(true)
    }

    fn output_spec_in(&self, folder: &Path) -> Result<Option<PathBuf>> {
        let (jury, options) = (&self.problem.jury, &self.options);
        if options.compare.is_some() || options.tolerance.is_some() {
            return Ok(None);
        }
        let is_spec = |path: &PathBuf| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("spec"))
        };
        let own = folder.join(OUTPUT_FILE);
        Ok(
            match chosen(folder, &options.checker, &Settings::read(folder)?.checker) {
                Some(named) => Some(named).filter(is_spec),
                None => (jury.only_compares() && own.exists()).then_some(own),
            },
        )
    }
}
