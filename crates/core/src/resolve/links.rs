//! Checking the links and images in prose, and making the prose fit for its audience.
//!
//! Every key of [`Shape::Prose`](crate::keys::Shape::Prose) passes through here as it is read, so
//! no system ever holds text that names a secret its audience may not see.

use std::ops::Range;
use std::sync::Arc;

use super::{Index, Wanted};
use crate::diagnostic::Findings;
use crate::image::Gallery;
use crate::prose::{self, Mark, Marked};
use crate::read::{Node, Value};
use crate::{Audience, Edit, FileId, Id, Image, Rule, Span, Text};

/// Prose that has links or images, or the path of a portrait.
#[derive(Debug, Default)]
pub struct Linked {
    /// With ids in their one spelling, hidden links as their labels, and images at their published paths.
    pub published: Text,
    links: Vec<Link>,
    images: Vec<Image>,
}

#[derive(Debug)]
struct Link {
    target: FileId,
    span: Span,
    is_labelled: bool,
}

pub(crate) struct Linker<'a> {
    pub index: &'a Index<'a>,
    pub gallery: &'a Gallery<'a>,
    pub audience: Audience,
    pub file: FileId,
}

/// Finds pieces of a string's value in its source, where escapes and indentation have moved them.
struct Locator<'a> {
    source: &'a str,
    string: Span,
    /// `None` once a piece wasn't found; the rest then point at the whole string.
    done: Option<usize>,
}

impl Locator<'_> {
    fn next(&mut self, piece: &str) -> Span {
        let end = self.string.range().end;
        let start = self.done.and_then(|done| Some(done + self.source[done..end].find(piece)?));
        self.done = start.map(|start| start + piece.len());
        start.map_or(self.string, |start| Span::new(self.string.file, start..start + piece.len()))
    }
}

impl Linker<'_> {
    pub fn is_visible(&self, file: FileId) -> bool {
        !self.index.is_draft(file)
            && (self.audience == Audience::Gm || !self.index.lineage(file).secret)
    }

    fn locator(&self, string: Span) -> Locator<'_> {
        Locator {
            source: &self.index.project.source(self.file).text,
            string,
            done: Some(string.range().start),
        }
    }

    fn image(&self, typed: &str, span: Span, findings: &mut Findings) -> Option<Image> {
        self.gallery.find(&self.index.project.source(self.file).path, typed, span, findings)
    }

    pub fn portrait(&self, path: &str, span: Span, findings: &mut Findings) -> Option<Value> {
        let image = self.image(path, span, findings)?;
        Some(Value::Linked(Arc::new(Linked {
            published: image.published.clone(),
            links: Vec::new(),
            images: vec![Image { is_portrait: true, ..image }],
        })))
    }

    pub fn prose(&self, typed: &Text, span: Span, findings: &mut Findings) -> Value {
        let text = prose::tidy(typed);
        if !text.contains("[[") && !text.contains("![") {
            return Value::Text(text);
        }
        let marks = prose::marks(&text);
        let mut linked = Linked::default();
        let mut rewrites: Vec<(Range<usize>, String)> = Vec::new();
        let mut locator = self.locator(span);
        for marked in &marks {
            rewrites.extend(self.link(marked, &text, &mut locator, &mut linked, findings));
        }
        let mut locator = self.locator(span);
        for inline in prose::inline_images(&text, &marks) {
            let Some(image) = self.image(&inline.path, locator.next(&inline.path), findings) else {
                continue;
            };
            let title = if inline.title.is_empty() {
                String::new()
            } else {
                format!(" \"{}\"", prose::escape(&inline.title).replace('"', "\\\""))
            };
            rewrites.push((inline.tail, format!("]({}{title})", image.published)));
            linked.images.push(image);
        }
        rewrites.sort_by_key(|(range, _)| range.start);
        rewrites.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        let edits: Vec<_> = rewrites
            .into_iter()
            .map(|(range, text)| Edit::new(Span::new(self.file, range), text))
            .collect();
        linked.published = Edit::apply_all(edits.iter().collect(), &text).into();
        Value::Linked(Arc::new(linked))
    }

    /// Checks one mark, and returns what to publish in place of part of it.
    fn link(
        &self,
        marked: &Marked,
        text: &str,
        locator: &mut Locator,
        linked: &mut Linked,
        findings: &mut Findings,
    ) -> Option<(Range<usize>, String)> {
        let (target, label) = match marked.mark {
            Mark::Link { target, label } => (target, label),
            Mark::Die => return None,
            Mark::Unclosed => {
                findings
                    .add(Rule::InvalidValue, locator.next("[["), "this `[[` starts a link that is never finished")
                    .help("write `[[id]]` or `[[id|label]]`; to show the brackets themselves, put them in `backticks`");
                return None;
            }
        };
        let start = marked.range.start + 2;
        let typed = &text[marked.range.clone()];
        let span = locator.next(typed);
        let Some(file) = self.index.find(target, Wanted::Entry) else {
            let (finding, meant) = self.index.unknown(target, Wanted::Entry, span, findings);
            match meant {
                Some(meant) if span != locator.string => {
                    _ = finding.suggest_as(meant, typed.replacen(target, meant, 1))
                }
                Some(meant) => _ = finding.help(format!("did you mean `{meant}`?")),
                None => {}
            }
            return None;
        };
        self.index.is_finished_for(file, self.file, span, findings).then_some(())?;
        linked.links.push(Link { target: file, span, is_labelled: label.is_some() });
        Some(if self.is_visible(file) {
            (start..start + target.len(), Id::slug(target).into())
        } else {
            (marked.range.clone(), prose::escape(label.unwrap_or_default()))
        })
    }
}

/// What an entry's published prose links to and shows.
#[derive(Default)]
pub(crate) struct Mentions {
    pub files: Vec<FileId>,
    pub images: Vec<Image>,
}

impl Linker<'_> {
    /// Gathers the mentions of a merged record, and reports any that give a secret away.
    pub fn mentions(&self, record: &Node, findings: &mut Findings) -> Mentions {
        let mut mentions = Mentions::default();
        let is_public = !self.index.lineage(self.file).secret;
        for field in record.fields().iter().filter(|field| !matches!(&*field.key, "add" | "remove"))
        {
            let is_for_gm = field.key == "gm_notes";
            visit(&field.node, &mut |linked| {
                for link in linked.links.iter().filter(|link| {
                    is_public
                        && !is_for_gm
                        && !link.is_labelled
                        && self.index.lineage(link.target).secret
                }) {
                    findings
                        .add(Rule::SecretLeak, link.span, format!("this link gives away the secret entry {}", self.index.shown(link.target)))
                        .help("give it a label, as in `[[id|a stranger]]`, which players see as plain text; or move it to `gm_notes`");
                }
                if !is_for_gm || self.audience == Audience::Gm {
                    mentions.files.extend(
                        linked
                            .links
                            .iter()
                            .map(|link| link.target)
                            .filter(|&file| self.is_visible(file)),
                    );
                    mentions.images.extend(linked.images.iter().cloned());
                }
            });
        }
        mentions.files.sort_unstable();
        mentions.files.dedup();
        mentions.images.sort_unstable();
        mentions.images.dedup();
        mentions
    }
}

fn visit(node: &Node, each: &mut impl FnMut(&Linked)) {
    match &node.value {
        Value::Linked(linked) => each(linked),
        Value::List(items) => items.iter().for_each(|item| visit(item, each)),
        Value::Table(fields) => fields.iter().for_each(|field| visit(&field.node, each)),
        _ => {}
    }
}
