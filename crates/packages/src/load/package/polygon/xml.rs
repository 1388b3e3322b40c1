//! The shapes in which `problem.xml` says things.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_judge::build_spec::ProgramInfo;
use gridjudge_spec::text::quote;
use roxmltree::Node;

use crate::load::package::builder::PackagedProgram;

/// The elements that bear on a verdict, each with the attributes and the children that we know.
const KNOWN: [(&str, &str); 7] = [
    (
        "judging",
        "cpu-name cpu-speed input-file output-file run-count treat-points-from-checker-as-percent testset",
    ),
    (
        "judging/testset",
        "name time-limit memory-limit test-count input-path-pattern answer-path-pattern output-path-pattern tests groups",
    ),
    (
        "judging/testset/tests/test",
        "method cmd from-file sample description group points",
    ),
    (
        "judging/testset/groups/group",
        "name points points-policy feedback-policy dependencies",
    ),
    ("assets", "checker interactor validators solutions"),
    ("assets/checker", "name type source binary copy testset"),
    ("assets/interactor", "source binary copy runs"),
];

/// Polygon publishes no schema, so whatever is new in these elements is refused.
pub fn refuse_unknown(problem: Node) -> Result<()> {
    for (path, known) in KNOWN {
        for node in all(problem, path) {
            let attributes = node.attributes().map(|it| it.name());
            let children = node.children().filter(Node::is_element);
            for name in attributes.chain(children.map(|it| it.tag_name().name())) {
                if !known.split(' ').any(|it| it == name) {
                    let name = gridjudge_spec::text::printable(name);
                    bail!(
                        "problem.xml: {name} in <{path}> is not supported, and could change a verdict"
                    );
                }
            }
        }
    }
    Ok(())
}

/// The elements at a path such as `assets/solutions/solution`.
pub fn all<'a, 'x>(node: Node<'a, 'x>, path: &str) -> Vec<Node<'a, 'x>> {
    let step = |nodes: Vec<Node<'a, 'x>>, name| {
        nodes
            .iter()
            .flat_map(Node::children)
            .filter(|it| it.tag_name().name() == name)
            .collect()
    };
    path.split('/').fold(vec![node], step)
}

pub fn first<'a, 'x>(node: Node<'a, 'x>, path: &str) -> Option<Node<'a, 'x>> {
    all(node, path).into_iter().next()
}

pub fn text<'a>(node: Node<'a, '_>, path: &str) -> Result<&'a str> {
    first(node, path)
        .and_then(|it| it.text())
        .map(str::trim)
        .with_context(|| format!("problem.xml has no <{path}>"))
}

pub fn number(name: &str, text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
        .with_context(|| format!("problem.xml: {name} is no number"))
}

pub fn within(root: &Path, name: &str) -> Result<PathBuf> {
    let stays = Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    ensure!(
        stays,
        "problem.xml: {} lies outside the package",
        quote(name.as_bytes())
    );
    Ok(root.join(name))
}

/// The file for a number, by a pattern such as `tests/%02d.a`.
pub fn numbered(root: &Path, testset: Node, pattern: &str, number: usize) -> Result<PathBuf> {
    let parts = text(testset, pattern)?
        .split_once('%')
        .and_then(|(start, rest)| Some((start, rest.split_once('d')?)));
    let (start, (width, end)) =
        parts.with_context(|| format!("problem.xml: <{pattern}> has no %d"))?;
    within(
        root,
        &format!(
            "{start}{number:0width$}{end}",
            width = width.parse::<usize>().unwrap_or(0).min(20)
        ),
    )
}

/// The program in an element's `<source>`.
pub fn program(root: &Path, node: Node) -> Result<PackagedProgram> {
    let source = first(node, "source").with_context(|| {
        format!(
            "problem.xml: a <{}> has no <source>",
            node.tag_name().name()
        )
    })?;
    let kind = source.attribute("type").unwrap_or_default();
    let standard = ["11", "14", "17", "20", "23"]
        .into_iter()
        .find(|year| kind.contains(&format!("g++{year}")));
    let hints = ProgramInfo {
        language: (kind == "python.2" || kind == "python.pypy2").then(|| "python2".to_owned()),
        interpreter: kind.contains("pypy3").then_some("pypy3"),
        flags: standard
            .map(|year| format!("-std=gnu++{year}"))
            .into_iter()
            .collect(),
        ..ProgramInfo::packaged()
    };
    Ok(PackagedProgram {
        path: within(root, source.attribute("path").unwrap_or_default())?,
        hints,
    })
}
