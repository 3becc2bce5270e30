//! A project held in memory, and what checking it finds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use bestiary_core::{
    Audience, Diagnostic, FileStart, Outcome, Project, ProjectPath, Request, Rule, Severity,
    Source, check,
};
use serde_json::Value;

pub const PNG: &[u8] =
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89\
      \0\0\0\x0bIDAT\x78\x9c\x63\x60\0\x02\0\0\x05\0\x01\x7a\x5e\xab\x3f\
      \0\0\0\0IEND\xaeB\x60\x82";

/// Files by their path in the project. Those that end in `.png` are images, and the rest are TOML.
#[derive(Clone, Debug, Default)]
pub struct Sample(pub BTreeMap<String, Vec<u8>>);

pub struct Checked {
    pub project: Project,
    pub outcome: Outcome,
}

/// A diagnostic, free of its project.
#[derive(Debug, PartialEq, Eq)]
pub struct Finding {
    pub path: String,
    pub line: usize,
    pub rule: Rule,
    pub severity: Severity,
    /// Everything that it tells the writer.
    pub words: String,
}

impl Sample {
    pub fn of(text: impl Into<Vec<u8>>) -> Self {
        Self::default().with("case.toml", text)
    }

    pub fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path_of(name), bytes.into());
        self
    }

    /// The compendium of this repository.
    pub fn repository() -> Self {
        let root = in_crate("../..");
        let paths = files_below(&root.join("content"), "toml")
            .into_iter()
            .chain([root.join(Project::CONFIG)]);
        let name =
            |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        Self(paths.map(|path| (name(&path), fs::read(&path).unwrap())).collect())
    }

    pub fn check(&self, publish: Option<Audience>) -> Checked {
        self.check_in_order(self.0.keys(), publish)
    }

    pub fn check_in_order<'a>(
        &self,
        paths: impl Iterator<Item = &'a String>,
        publish: Option<Audience>,
    ) -> Checked {
        let read = |path: &ProjectPath, most: u64| {
            let bytes = self.0.get(path.as_str()).ok_or(io::ErrorKind::NotFound)?;
            Ok(FileStart {
                size: bytes.len() as u64,
                bytes: bytes[..bytes.len().min(most as usize)].to_vec(),
            })
        };
        let paths = paths
            .filter(|path| !path.ends_with(".png"))
            .map(|path| ProjectPath::new(path).unwrap());
        let project = Project::load(paths.collect(), &read).unwrap();
        let outcome = check(&project, &Request { only: None, publish, read: &read });
        Checked { project, outcome }
    }

    /// The files that can be published. Taking one out can break those that refer to it.
    pub fn without_errors(mut self, audience: Audience) -> (Self, Checked) {
        loop {
            let (checked, before) = (self.check(Some(audience)), self.0.len());
            for error in checked.findings().iter().filter(|found| found.severity == Severity::Error)
            {
                self.0.remove(&error.path);
            }
            if self.0.len() == before {
                return (self, checked);
            }
        }
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.check(None).findings()
    }

    pub fn rules(&self) -> Vec<Rule> {
        self.findings().iter().map(|finding| finding.rule).collect()
    }

    /// The public JSON of one entry, in a project that must have no errors.
    pub fn published(&self, id: &str) -> Value {
        self.check(Some(Audience::Public)).entry(id)
    }
}

impl Checked {
    pub fn source(&self, diagnostic: &Diagnostic) -> &Source {
        self.project.source(diagnostic.span.file)
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.outcome.diagnostics.iter().map(|diagnostic| self.finding(diagnostic)).collect()
    }

    /// `null` if it isn't published.
    pub fn entry(&self, id: &str) -> Value {
        let compendium = self.outcome.compendium.as_ref();
        let compendium =
            compendium.unwrap_or_else(|| panic!("nothing is published: {:#?}", self.findings()));
        serde_json::to_value(compendium.entry(id)).unwrap()
    }

    fn finding(&self, diagnostic: &Diagnostic) -> Finding {
        let source = self.source(diagnostic);
        let mut words = vec![diagnostic.message.clone()];
        words.extend(
            diagnostic.label.iter().chain(&diagnostic.notes).chain(&diagnostic.help).cloned(),
        );
        for related in &diagnostic.related {
            let other = self.project.source(related.span.file);
            assert!(
                other.text.get(related.span.range()).is_some(),
                "a label lies outside its text: {diagnostic:?}"
            );
            let line = other.position(related.span.range().start).line;
            words.push(format!("{}:{line} {}", other.path, related.label));
        }
        assert!(
            source.text.get(diagnostic.span.range()).is_some(),
            "a span lies outside its text: {diagnostic:?}"
        );
        Finding {
            path: source.path.to_string(),
            line: source.position(diagnostic.span.range().start).line,
            rule: diagnostic.rule,
            severity: diagnostic.severity,
            words: words.join(" | "),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}:{} {}[{}] {}",
            self.path,
            self.line,
            self.severity.name(),
            self.rule.name(),
            self.words
        )
    }
}

pub fn path_of(name: &str) -> String {
    if name == Project::CONFIG { name.into() } else { format!("content/{name}") }
}

pub fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files_below(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|item| item.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// The text of a legal entry in `tests/bases`.
pub fn base(name: &str) -> String {
    fs::read_to_string(in_crate(&format!("tests/bases/{name}.toml")))
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}
