//! Reading what entries and rulesets say of themselves.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::read::Node;
use crate::resolve::{Linker, Mentions};
use crate::{About, Audience, Citation, PageNumber, Portrait, Rule, names};

impl About {
    pub(crate) fn read(record: &Node, mentions: &Mentions, linker: &Linker) -> Self {
        let (index, file) = (linker.index, linker.file);
        let prose = |key| record.text(key).filter(|text| !text.is_empty());
        let mut seen = FxHashSet::default();
        let linked_entries = mentions.files.iter().filter(|&&target| !index.is_ruleset(target));
        let mut links: Vec<_> =
            linked_entries.filter_map(|&target| index.project.id(target).cloned()).collect();
        links.sort_unstable();
        Self {
            name: record.text("name").unwrap_or_default(),
            description: prose("description"),
            gm_notes: prose("gm_notes").filter(|_| linker.audience == Audience::Gm),
            withholds_notes: linker.audience != Audience::Gm && prose("gm_notes").is_some(),
            tags: record
                .texts("tags")
                .into_iter()
                .filter(|tag| seen.insert(names::fold(tag)))
                .collect(),
            source: record.get("source").map(|source| {
                Box::new(Citation {
                    title: source.text("title"),
                    page: source
                        .number("page")
                        .map(PageNumber::Number)
                        .or_else(|| source.text("page").map(PageNumber::Text)),
                    authors: source.texts("authors"),
                    license: source.text("license"),
                    url: source.text("url"),
                })
            }),
            image: record.get("image").and_then(|image| {
                Some(Box::new(Portrait {
                    path: image.text("path")?,
                    alt: image.text("alt"),
                    credit: image.text("credit"),
                }))
            }),
            path: (!file.is_built_in()).then(|| index.project.source(file).path.clone()),
            links,
            images: mentions.images.clone(),
            text_hash: text_hash(record),
        }
    }
}

/// The keys that may hold a secret, or whose text is in the merged keys as well.
const NOT_PUBLIC_TEXT: &[&str] =
    &["gm_notes", "extends", "entries", "contents", "add", "remove", "adjust"];

/// A hash of the public text in a merged record. It is published, so no secret may change it.
pub(crate) fn text_hash(record: &Node) -> u64 {
    let public = record.fields().iter().filter(|field| !NOT_PUBLIC_TEXT.contains(&&*field.key));
    public.fold(0, |hash, field| hash_within(hash, &field.node))
}

fn hash_within(hash: u64, node: &Node) -> u64 {
    let add = |hash: u64, text: &str| hash.wrapping_add(xxh3_64(text.as_bytes()));
    let hash = node.as_text().map_or(hash, |text| add(hash, text));
    let hash = node.items().iter().fold(hash, hash_within);
    let public = node.fields().iter().filter(|field| field.key != Rule::SecretName.name());
    public.fold(hash, |hash, field| hash_within(add(hash, &field.key), &field.node))
}
