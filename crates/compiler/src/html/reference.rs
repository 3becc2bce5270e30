//! A reference page for each ruleset, with who has each thing in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use bestiary_core::keywords::KeywordRules;
use bestiary_core::{Rules, Ruleset, Text};
use minijinja::value::merge_maps;
use minijinja::{Value, context};

use super::addresses::slug;
use super::listing;
use super::names::Heading;
use super::site::Site;
use crate::{Error, Topic, files};

const CARDS_PER_PAGE: usize = 100;

/// Something that a ruleset names, and that entries can have.
pub(super) struct Thing<'a> {
    topic: &'static str,
    name: &'a Text,
    pub label: &'a Text,
    /// Markdown.
    pub text: Option<&'a Text>,
}

impl<'a> Thing<'a> {
    fn new(topic: &'static str, name: &'a Text, text: Option<&'a Text>) -> Self {
        Self { topic, name, label: name, text }
    }

    fn anchor(&self) -> String {
        format!("{}-{}", self.topic, slug(self.name))
    }

    pub fn url(&self, ruleset: &Ruleset) -> String {
        format!("rulesets/{}.html#{}", ruleset.id, self.anchor())
    }
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let card = |(ruleset, link): (&Arc<Ruleset>, Value)| {
        merge_maps([
            link,
            context! { summary => listing::description(site, &ruleset.about).as_deref().map(listing::shortened) },
        ])
    };
    let cards: Vec<_> = site
        .press
        .compendium
        .rulesets
        .iter()
        .zip(site.press.index.targets.rulesets())
        .map(card)
        .collect();
    site.paged(
        "browse/reference",
        "html/lists/rulesets.html",
        (&cards, CARDS_PER_PAGE),
        |cards| context! { cards => cards.to_vec() },
    )?;
    files::each(&site.press.compendium.rulesets, |ruleset| {
        let url = format!("rulesets/{}.html", ruleset.id);
        let subject = || context! { name => ruleset.about.name.as_str(), url => &url };
        let heading = || Heading {
            stem: format!("holders/{}.entries", ruleset.id),
            title: site.word("html", "entries").into(),
            subject: subject(),
        };
        let additions = context! {
            used_by => site.glimpse(site.press.index.users(ruleset.id.as_str()), heading)?,
            held_by => held_by(site, ruleset)?,
            portrait => site.press.pictures.portrait_size(&ruleset.about)?,
            source_name => listing::source_name(&ruleset.about),
        };
        site.page(
            url,
            "html/ruleset.html",
            merge_maps([site.press.ruleset_context(ruleset), additions]),
        )
    })
}

/// The holders of each thing, by its anchor.
fn held_by(site: &Site, ruleset: &Ruleset) -> Result<Value, Error> {
    let lists = things(ruleset).into_iter().map(|thing| {
        let topic = Topic::named(thing.topic).expect("things are made with known topics");
        let heading = || Heading {
            stem: format!("holders/{}.{}", ruleset.id, thing.anchor()),
            title: site.word("label", "holders").into(),
            subject: context! { name => thing.label.as_str(), url => thing.url(ruleset) },
        };
        Ok((
            thing.anchor(),
            site.glimpse(
                site.press.index.holders(ruleset.id.as_str(), topic, thing.name),
                heading,
            )?,
        ))
    });
    lists.collect::<Result<BTreeMap<_, _>, Error>>().map(Value::from)
}

/// Several crew types may use one name. It is one thing here, anchored where it is first met.
pub(super) fn things(ruleset: &Ruleset) -> Vec<Thing<'_>> {
    let mut things = Vec::new();
    match &ruleset.rules {
        Rules::TwoD20(rules) => {
            things.extend(rules.tiers.iter().map(|it| Thing {
                label: &it.kind_name,
                ..Thing::new("tier", &it.kind, it.text.as_ref())
            }));
            things.extend(
                rules.abilities.iter().map(|it| Thing::new("ability", &it.name, Some(&it.text))),
            );
            things.extend(keywords(&rules.keywords));
            things.extend(
                rules.weapons.iter().map(|it| Thing::new("weapon", &it.name, it.note.as_ref())),
            );
            things.extend(
                rules.armor.iter().map(|it| Thing::new("armor", &it.name, it.note.as_ref())),
            );
        }
        Rules::Grunts(rules) => {
            things.extend(keywords(&rules.keywords));
            things.extend(
                rules.weapons.iter().map(|it| Thing::new("weapon", &it.name, it.note.as_ref())),
            );
            things.extend(
                rules.armor.iter().map(|it| Thing::new("armor", &it.name, it.note.as_ref())),
            );
        }
        Rules::Crews(rules) => {
            let upgrades = rules
                .upgrades
                .iter()
                .chain(rules.crew_types.iter().flat_map(|it| it.upgrades.iter()));
            let abilities = rules.crew_types.iter().flat_map(|it| it.abilities.iter());
            things.extend(
                rules
                    .crew_types
                    .iter()
                    .map(|it| Thing::new("crew_type", &it.name, it.text.as_ref())),
            );
            things.extend(
                rules
                    .cohort_types
                    .iter()
                    .map(|it| Thing::new("cohort_type", &it.name, it.text.as_ref())),
            );
            things.extend(upgrades.map(|it| {
                Thing::new(
                    "upgrade",
                    &it.name,
                    it.tiers.first().and_then(|tier| tier.text.as_ref()),
                )
            }));
            things.extend(abilities.map(|it| Thing::new("ability", &it.name, it.text.as_ref())));
        }
    }
    let mut anchors = rustc_hash::FxHashSet::default();
    things.retain(|thing| anchors.insert(thing.anchor()));
    things
}

fn keywords(rules: &KeywordRules) -> impl Iterator<Item = Thing<'_>> {
    rules.catalog.iter().map(|it| Thing::new("keyword", &it.name, it.text.as_ref()))
}
