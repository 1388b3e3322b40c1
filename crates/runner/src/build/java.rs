//! The JVM's programs. In Java the file must be named after its public class, and the JVM be told
//! the main one.

use super::recipe::CompileRecipe;
use super::servers;
use super::source::Source;
use crate::program::Runtime;
use crate::{BuildError, JudgeMacro, Program};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

/// The serial collector starts fastest and has no threads whose time would be the program's.
const JVM_FLAGS: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
];

pub(super) fn of_classes(
    source: &Source,
    recipe: &CompileRecipe,
    classes: PathBuf,
) -> Result<Program, BuildError> {
    let declared = || Outline::of(&source.text()).main_class();
    let Some(main_class) = recipe.main_class.clone().or_else(declared) else {
        let diagnostics = format!("{}: no class has a `main` method", source.path.display());
        return Err(BuildError::Rejected { diagnostics });
    };
    let start = ["-cp".into(), classes.clone().into(), main_class.into()];
    on_the_jvm(recipe, classes, &start)
}

pub(super) fn of_jar(recipe: &CompileRecipe, jar: PathBuf) -> Result<Program, BuildError> {
    let start = match &recipe.main_class {
        Some(class) => vec!["-cp".into(), jar.clone().into(), class.into()],
        None => vec!["-jar".into(), jar.clone().into()],
    };
    on_the_jvm(recipe, jar, &start)
}

fn on_the_jvm(
    recipe: &CompileRecipe,
    code: PathBuf,
    start: &[OsString],
) -> Result<Program, BuildError> {
    // The `java` on PATH may be older than the compiler.
    let compiler = recipe.compiler.canonicalize().unwrap_or_default();
    let java = match which::which(compiler.with_file_name("java")) {
        Ok(beside) => beside,
        Err(_) => recipe.env.find("java", "Java runtime")?,
    };
    let mut args = JVM_FLAGS.map(OsString::from).to_vec();
    if recipe.judge_macro == JudgeMacro::Defined {
        args.push("-DONLINE_JUDGE=true".into());
    }
    args.extend_from_slice(start);
    Ok(Program {
        args,
        runtime: Runtime::Jvm,
        warm_state: Arc::new(servers::of_jvm(recipe, &java)),
        own_files: vec![code],
        ..Program::at(java)
    })
}

/// The names that a source declares.
#[derive(Default)]
pub(super) struct Outline {
    package: String,
    public_class: Option<String>,
    /// As the JVM spells them, such as `Outer$Inner`; empty for a `main` outside any class.
    classes_with_main: Vec<String>,
}

impl Outline {
    pub fn of(text: &str) -> Outline {
        let tokens = tokens(text);
        let mut outline = Outline::default();
        // For each open brace, the class whose body it starts.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref rest @ ..] => {
                    outline.package = rest.iter().copied().take_while(|&t| t != ";").collect();
                }
                ["public", ..] => is_public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if at == 0 || tokens[at - 1] != "." =>
                {
                    declared = Some(name);
                    if is_public && scopes.is_empty() {
                        outline.public_class.get_or_insert(name.to_owned());
                    }
                }
                ["void", "main", "(", ..] => {
                    let path: Option<Vec<&str>> = scopes.iter().copied().collect();
                    outline
                        .classes_with_main
                        .extend(path.map(|path| path.join("$")));
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => is_public &= scopes.pop().flatten().is_none(),
                _ => {}
            }
        }
        outline
    }

    pub fn file_name(&self) -> String {
        format!("{}.java", self.public_class.as_deref().unwrap_or("Main"))
    }

    fn main_class(&self) -> Option<String> {
        let preferred = self.public_class.as_deref().unwrap_or("Main");
        let mut classes = self.classes_with_main.iter().map(String::as_str);
        let class = if classes
            .clone()
            .any(|class| class == preferred || class.is_empty())
        {
            preferred
        } else {
            classes.next()?
        };
        Some(
            format!("{}.{class}", self.package)
                .trim_start_matches('.')
                .to_owned(),
        )
    }
}

/// Words and punctuation, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some(rest) = text.strip_prefix("//") {
            text = rest.split_once(['\n', '\r']).map_or("", |(_, rest)| rest);
        } else if let Some(rest) = text.strip_prefix("/*") {
            text = rest.split_once("*/").map_or("", |(_, rest)| rest);
        } else if let Some(quote) = ["\"\"\"", "\"", "'"].iter().find(|&q| text.starts_with(q)) {
            text = after_literal(&text[quote.len()..], quote);
        } else {
            let word_length = text.find(|c| !is_word(c)).unwrap_or(text.len());
            let (token, rest) = text.split_at(word_length.max(first.len_utf8()));
            tokens.extend((!first.is_whitespace()).then_some(token));
            text = rest;
        }
    }
    tokens
}

fn after_literal<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(quote) {
            return rest;
        }
        match chars.next() {
            Some('\\') => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_names(text: &str, file: &str, main: Option<&str>) {
        let outline = Outline::of(text);
        assert_eq!(
            (&*outline.file_name(), outline.main_class().as_deref()),
            (file, main)
        );
    }

    #[test]
    fn comments_and_literals_declare_nothing() {
        let text = r#"// public class A {
            /* public class B { */ package x . y;
            class C { char c = '{', d = '\''; String s = "\" public class D {"; public int n; }
            public final class E { Object o = C.class; public static void main(String[] a) {} }"#;
        assert_names(text, "E.java", Some("x.y.E"));
    }

    #[test]
    fn main_need_not_be_in_the_public_class() {
        assert_names(
            "public class A {} class B { void main() {} }",
            "A.java",
            Some("B"),
        );
        assert_names(
            "class A { public class B { void main() {} } }",
            "Main.java",
            Some("A$B"),
        );
        assert_names(
            "class A { void main() {} } class Main { void main() {} }",
            "Main.java",
            Some("Main"),
        );
        assert_names("public class A { \"unclosed", "A.java", None);
    }
}
