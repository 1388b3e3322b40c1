//! Turns a job into what a back end starts: the limits in each runtime's own words.

use crate::confinement::RunRules;
use crate::error::{Context, Error};
use crate::program::Runtime;
use crate::{Job, Limits, environment};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const MB: u64 = 1 << 20;
/// Every thread reserves a stack of this size too, and a reservation beyond the machine's memory
/// is refused.
const MAX_STACK: u64 = 1024 * MB;

pub(crate) struct Launch<'a> {
    pub executable: &'a Path,
    pub args: Vec<OsString>,
    /// On top of the harness's own environment.
    pub env: Vec<(&'static str, OsString)>,
    pub folder: PathBuf,
    /// The job's limits, with room for the runtime.
    pub limits: Limits,
    pub stack: Stack,
    pub system_limits: SystemLimits,
    pub output_file: Option<PathBuf>,
    pub runtime: Runtime,
    pub confinement: Option<RunRules<'a>>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub rough_memory: bool,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub randomise_addresses: bool,
}

/// The system's hard limits, in bytes. `None` is no limit, or none that is known.
#[derive(Clone, Copy, Default)]
pub(crate) struct SystemLimits {
    /// `None` only if the back end has no say in the stack.
    pub stack: Option<u64>,
    pub file_size: Option<u64>,
    pub address_space: Option<u64>,
    pub cpu: Option<Duration>,
    /// Whether the stack is set in a copy of the executable.
    #[cfg(windows)]
    pub resizes_stack: bool,
}

/// The size of the main thread's stack, in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Stack {
    pub wanted: u64,
    /// `None` if the back end has no say in it.
    pub granted: Option<u64>,
}

impl<'a> Launch<'a> {
    pub fn new(job: &Job<'a>, scratch: &Path, system_limits: SystemLimits) -> Result<Self, Error> {
        let program = job.program;
        let is_sanitized = matches!(program.runtime, Runtime::Sanitizers(_));
        // Red zones make every frame larger.
        let growth = if is_sanitized { 3 } else { 1 };
        let wanted = job
            .limits
            .memory_bytes
            .min(program.stack_cap.unwrap_or(u64::MAX))
            .saturating_mul(growth)
            .clamp(MB, MAX_STACK);
        let mut launch = Launch {
            executable: &program.executable,
            args: Vec::new(),
            env: program.env.clone(),
            folder: scratch.to_owned(),
            limits: job.limits,
            stack: Stack {
                wanted,
                granted: system_limits.stack.map(|max| max.min(wanted)),
            },
            system_limits,
            output_file: job
                .output_file
                .map(|name| named_file(scratch, name))
                .transpose()?,
            runtime: program.runtime,
            confinement: None,
            // A child that borrows our memory cannot enter a user namespace.
            rough_memory: job.rough_memory
                && job.limits.memory_bytes >= 32 * MB
                && program.confinement.is_none(),
            // Older sanitizer runtimes crash at random under the wide randomisation of newer
            // kernels.
            randomise_addresses: !is_sanitized,
        };
        let temp_variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        launch.env.push((temp_variable, scratch.into()));
        let (locale, value) = environment::LOCALE;
        launch
            .env
            .extend(cfg!(unix).then(|| (locale, value.into())));
        launch.fit(program.runtime, scratch);

        if program.in_current_folder && job.uses_named_files() {
            // The named files must not land in the user's folder, where parallel runs would clash.
            let named = [job.input_file, job.output_file];
            launch.args.extend(program.args.iter().map(|arg| {
                if named.contains(&arg.to_str()) {
                    arg.clone()
                } else {
                    absolute_if_file(arg)
                }
            }));
        } else {
            launch.args.extend_from_slice(&program.args);
            if let Some(folder) = &program.folder {
                launch.folder.clone_from(folder);
            } else if program.in_current_folder {
                launch.folder = std::env::current_dir().context("find the current folder")?;
            }
        }
        launch.args.extend_from_slice(job.args);
        Ok(launch)
    }

    /// Applies the program's confinement, if it has one.
    pub fn confine(&mut self, job: &Job<'a>, scratch: &Path, files_dir: &Path) {
        let program = job.program;
        let Some(rules) = program.confinement.as_deref() else {
            return;
        };
        let mut own_files = [&program.own_files, job.readable].concat();
        own_files.extend(program.origin.iter().map(|origin| origin.path.clone()));
        let mut named = Vec::from_iter(self.args.iter().map(PathBuf::from));
        named.extend(program.working_files.clone());
        self.confinement = Some(RunRules {
            rules,
            scratch: scratch.to_owned(),
            folder: self.folder.clone(),
            files_dir: files_dir.to_owned(),
            executable: program.executable.clone(),
            own_files,
            named,
        });
    }

    pub fn add_own_file(&mut self, path: &Path) {
        if let Some(confinement) = &mut self.confinement {
            confinement.own_files.push(path.to_owned());
        }
    }

    /// Puts `copy` in the place of a script, which may be part of an argument.
    pub fn redirect(&mut self, script: &Path, copy: &Path) {
        self.add_own_file(copy);
        let (from, to) = (script.to_string_lossy(), copy.to_string_lossy());
        let mut args = self.args.iter_mut();
        match args.find(|arg| arg.to_string_lossy().contains(&*from)) {
            Some(arg) if arg == script => *arg = copy.into(),
            Some(arg) => *arg = arg.to_string_lossy().replace(&*from, &to).into(),
            None => {}
        }
    }

    /// A collector that does not know the limit lets garbage pile up beyond it. One that does
    /// enforces it on the heap, and needs room on top for itself.
    fn fit(&mut self, runtime: Runtime, scratch: &Path) {
        let memory = self.limits.memory_bytes;
        let heap_mb = (memory / MB).clamp(16, 64 << 10);
        let room = match runtime {
            Runtime::Plain => 0,
            Runtime::Sanitizers(build) => {
                // A program's own `operator new` may well call `malloc`, so that is no mismatch.
                let address = format!(
                    "detect_leaks=0:quarantine_size_mb=32:handle_abort=1:color=never:\
                     alloc_dealloc_mismatch=0:max_malloc_fill_size=16000000:malloc_fill_byte={}",
                    build.heap_junk()
                );
                self.env.push(("ASAN_OPTIONS", address.into()));
                self.env
                    .push(("UBSAN_OPTIONS", "print_stacktrace=1:color=never".into()));
                // Shadow memory, red zones and the symbolizer are not the program's doing.
                memory.saturating_mul(2).saturating_add(256 * MB)
            }
            Runtime::Jvm => {
                let mut temp = OsString::from("-Djava.io.tmpdir=");
                temp.push(scratch);
                self.args.extend([
                    format!("-Xmx{heap_mb}m").into(),
                    // One array can only be as large as the old generation.
                    format!("-Xmn{}m", (heap_mb / 10).min(256)).into(),
                    format!("-Xss{}k", self.stack.wanted / 1024).into(),
                    temp,
                ]);
                64 * MB
            }
            Runtime::Go => {
                self.env
                    .push(("GOMEMLIMIT", format!("{}MiB", heap_mb * 7 / 8).into()));
                // A collector on another thread falls behind whenever that thread waits for a CPU.
                // Judges give a program one core too.
                self.env.push(("GOMAXPROCS", "1".into()));
                0
            }
            Runtime::Node => {
                self.args
                    .push(format!("--max-old-space-size={heap_mb}").into());
                if let Some(stack) = self.stack.granted {
                    let kilobytes = stack / 1024 * 9 / 10;
                    self.args.push(format!("--stack-size={kilobytes}").into());
                }
                96 * MB
            }
        };
        self.limits.memory_bytes = memory.saturating_add(room);
    }
}

/// Where a job's named input or output file lies.
pub(crate) fn named_file(scratch: &Path, name: &str) -> Result<PathBuf, Error> {
    if Path::new(name).file_name() != Some(name.as_ref()) {
        let message = format!("`{name}` cannot be an input or output file: give a name, no folder");
        return Err(Error::Usage(message));
    }
    Ok(scratch.join(name))
}

fn absolute_if_file(arg: &OsString) -> OsString {
    match std::path::absolute(arg) {
        Ok(path) if path.exists() => path.into(),
        _ => arg.clone(),
    }
}
