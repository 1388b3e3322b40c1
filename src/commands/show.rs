use std::io::{self, BufReader, BufWriter};

use anyhow::{Context, Result, bail};
use gridjudge_checker::{BoardProblem, Cell, Scale, Sketch, View};
use gridjudge_judge::{Board, Captured, LaunchMode, Monitor, Options, Ruling, Test, Worker, files};
use gridjudge_packages::load::lookup::{self, Found};
use gridjudge_packages::load::{self, Purpose};
use gridjudge_spec::Strictness;

use super::solve;
use crate::cli::{Numbering, Show};
use crate::console::{self, HEADING, styled};
use crate::picture::{self, Figure};

const TERMINAL_ROWS: usize = 32;
/// For a file or a pipe: room for 32 columns of three-digit labels.
const UNKNOWN_WIDTH: usize = 200;

struct Drawing {
    sketch: Sketch,
    title: String,
    /// `None` for the bundled solution's output.
    ruling: Option<Ruling>,
}

pub fn run(args: Show) -> Result<u8> {
    let target = picture::destination(&args.output)?;
    let side = target.as_ref().map_or(256, |target| target.0.max_side());
    let output = args.drawn.as_deref().map(Captured::of_path).transpose()?;
    let drawing = match lookup::problem(&args.problem.name)? {
        Found::Bundled(problem) => of_bundled(problem, &args, output.as_ref(), side)?,
        Found::Folder => of_described(&args, output.as_ref(), side)?,
    };
    let Drawing {
        sketch,
        title,
        ruling,
    } = drawing;
    let (view, marks) = view_and_marks(&args, ruling.as_ref(), side);
    let mut figure = Figure::new(sketch, marks);
    figure.focus = view.around;
    if figure.sketch.is_cropped() && !figure.marks.is_empty() && args.at.is_none() {
        // It cannot be seen whole anyway, so the fault is shown large enough to read.
        figure = figure.cropped(24, 24);
    }
    figure.title = title;
    let remark = figure
        .sketch
        .remark
        .as_ref()
        .map(|remark| format!("The output says: {remark}"));
    let verdict = ruling.as_ref().map(|ruling| match ruling {
        _ if ruling.is_accepted() => "AC".to_owned(),
        _ => format!("{}: {}", ruling.qualified().code(), ruling.message),
    });
    figure.caption = itertools::join([verdict, remark].into_iter().flatten(), "\n");
    match target {
        Some((format, destination)) => {
            destination.write(&format.render(&figure.title, &figure)?)?;
            let crop = figure
                .crop_note()
                .map(|note| format!(", {note} (the limit is {side}x{side})"));
            console::say(&format!(
                "wrote {}{}",
                files::name_of(destination.path()),
                crop.unwrap_or_default()
            ));
        }
        None => print(&figure)?,
    }
    // Drawing a mistake is what was asked for, and no failure.
    Ok(0)
}

/// The case and the crop that are asked for, or else those of the fault, and its cells.
fn view_and_marks(args: &Show, ruling: Option<&Ruling>, side: usize) -> (View, Vec<Cell>) {
    let rejection = ruling.and_then(|it| it.rejection.as_ref());
    let case = args.case.or(rejection.and_then(|it| it.case)).unwrap_or(1);
    let own_rejection = rejection.filter(|it| it.case.unwrap_or(1) == case);
    let marks = own_rejection.map(|it| it.cells.clone()).unwrap_or_default();
    let around = args.at.or(marks.first().copied());
    (View::square(case, around, side), marks)
}

fn of_bundled(
    problem: &'static dyn BoardProblem,
    args: &Show,
    output: Option<&Captured>,
    side: usize,
) -> Result<Drawing> {
    // A crop of any board can be drawn, so there is no limit for --large to lift.
    let board = Board {
        rules: problem,
        scale: Scale::Large,
    };
    let input = board.read_input(&args.input, Strictness::Lenient)?;
    let check = |output: &Captured| board.check(&input, output, &Monitor::silent());
    let ruling = output.map(check).transpose()?.map(Ruling::from);
    let (view, _) = view_and_marks(args, ruling.as_ref(), side);
    let sketch = match output {
        Some(output) => problem.sketch(&mut &input[..], &mut output.reader(), view)?,
        None => sketch_ours(problem, &input, view, args.numbering)?,
    };
    let title = title(problem, &input, view.case, &sketch);
    Ok(Drawing {
        sketch,
        title,
        ruling,
    })
}

/// For a folder whose checker is a description.
fn of_described(args: &Show, output: Option<&Captured>, side: usize) -> Result<Drawing> {
    let monitor = console::monitor();
    let problem = load::for_purpose(
        &args.problem.name,
        &Options::default(),
        Purpose::Checking,
        &monitor,
    )?;
    let description = problem.jury.description();
    let description = description
        .context("only a bundled problem, or a folder with an output.spec, can be drawn")?;
    let output = output.context("name the output to draw")?;
    let worker = &mut Worker::new(&monitor, LaunchMode::Quick);
    let test = Test::new(
        problem
            .inputs
            .read(worker, &args.input, Strictness::Lenient)?,
    );
    let ruling = description.rule_on(&test, output)?;
    let (view, _) = view_and_marks(args, Some(&ruling), side);
    let of_fault = || {
        ruling
            .rejection
            .as_ref()?
            .board
            .clone()
            .filter(|_| args.case.is_none())
    };
    let Some(sketch) = description
        .sketch(&test.input, output, view)?
        .or_else(of_fault)
    else {
        let verdict = ruling
            .is_failure()
            .then(|| format!("; {}: {}", ruling.verdict, ruling.message));
        bail!(
            "case {} of the output has no grid to draw{}",
            view.case,
            verdict.unwrap_or_default()
        );
    };
    Ok(Drawing {
        title: format!("case {}: {}x{}", view.case, sketch.rows, sketch.cols),
        sketch,
        ruling: Some(ruling),
    })
}

/// Solves and sketches side by side, so that a huge board is never held.
fn sketch_ours(
    problem: &dyn BoardProblem,
    input: &[u8],
    view: View,
    numbering: Numbering,
) -> Result<Sketch> {
    let solution = solve::solution(problem, numbering)?;
    let (reader, writer) = io::pipe()?;
    std::thread::scope(|scope| {
        // It ends with a broken pipe once the sketch has all that it needs.
        scope.spawn(move || {
            solution.solve(
                &mut &input[..],
                &mut BufWriter::with_capacity(1 << 16, writer),
            )
        });
        Ok(problem.sketch(
            &mut &input[..],
            &mut BufReader::with_capacity(1 << 16, reader),
            view,
        )?)
    })
}

fn title(problem: &dyn BoardProblem, input: &[u8], case: u64, sketch: &Sketch) -> String {
    let (info, text) = (problem.info(), String::from_utf8_lossy(input));
    match (
        info.max_cases.and(text.lines().nth(case as usize)),
        sketch.special,
    ) {
        (Some(line), _) => format!("{}, case {case}: {line}", info.id),
        (_, Some(cell)) => format!(
            "{}: {}x{}, special cell {} {}",
            info.id, sketch.rows, sketch.cols, cell.row, cell.col
        ),
        _ => format!("{}: {}x{}", info.id, sketch.rows, sketch.cols),
    }
}

fn print(figure: &Figure) -> Result<()> {
    let mut text = styled(HEADING, &figure.title) + "\n";
    if !figure.is_blank() {
        text += &picture::terminal::draw(
            figure,
            TERMINAL_ROWS,
            console::width().unwrap_or(UNKNOWN_WIDTH),
        );
    }
    text.extend(figure.caption.lines().map(|line| format!("{line}\n")));
    console::print(&text)
}
