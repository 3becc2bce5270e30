//! The names that a key can take. The schema, completion, hover and definitions all use this list.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Inspector;
use crate::base::wording::quoted;
use crate::base::{FileId, Span, Text};
use crate::prose;
use crate::schema::{FileSchema, Known, Rated, ScoreSet};
use crate::syntax::Node;
use crate::systems::shared::keywords::{KeywordTable, Keywords};
use crate::systems::{Family, Ruleset, System, Tables, crews, grunts, two_d20};

/// Something that can be written by name.
#[derive(Clone, Debug, Default)]
pub struct Term {
    pub name: Text,
    /// What it is, in Markdown. It may be empty.
    pub help: String,
    /// Whether its name needs a rating after it.
    pub needs_rating: bool,
    /// Whether an argument may follow its name without brackets.
    pub(super) takes_words: bool,
    /// Where it is declared, which may be in a built-in ruleset.
    pub span: Option<Span>,
}

/// The rulesets whose names are in use.
#[derive(Default)]
pub(crate) struct Scope {
    pub rulesets: Vec<Arc<Ruleset>>,
    /// The crew's type, which narrows a crew ruleset to that type's jobs, Upgrades and abilities.
    pub crew_type: Option<Text>,
}

impl Term {
    pub(super) fn new(name: impl Into<Text>, help: impl Into<String>) -> Self {
        Self { name: name.into(), help: help.into(), ..Self::default() }
    }

    /// Returns the text that a completion inserts, with a rating of 1 if it needs one.
    pub fn written(&self) -> String {
        format!("{}{}", self.name, if self.needs_rating { " 1" } else { "" })
    }

    fn with_text(name: &Text, text: &Option<Text>) -> Self {
        Self::new(name.clone(), text.as_deref().unwrap_or_default())
    }

    fn rated(self, rating: Rated) -> Self {
        Self { needs_rating: rating == Rated::Required, ..self }
    }

    fn gear(name: &Text, numbers: String, keywords: &Keywords) -> Self {
        let parts = std::iter::once(numbers).chain(keywords.labels().map(prose::escape));
        Self::new(name.clone(), parts.collect::<Vec<_>>().join(", "))
    }
}

impl Scope {
    /// Returns the names of the scores, as printed. `None` if any will do.
    pub fn score_names(&self, set: ScoreSet) -> Option<Vec<Text>> {
        let lists = self.rulesets.iter().map(|ruleset| match &ruleset.tables {
            Tables::TwoD20(tables) => Some(tables.scores.of(set)),
            Tables::Grunts(tables) => tables.skills.as_deref(),
            Tables::Crews(_) => None,
        });
        let mut names = lists.collect::<Option<Vec<_>>>()?.concat();
        let mut seen = FxHashSet::default();
        names.retain(|name| seen.insert(name.clone()));
        Some(names)
    }

    /// Returns each tier's `kind`, and the keys of its NPCs.
    pub fn tiers(&self) -> impl Iterator<Item = (&Text, &'static FileSchema)> {
        let tables = self.rulesets.iter().filter_map(|ruleset| match &ruleset.tables {
            Tables::TwoD20(tables) => Some(tables),
            _ => None,
        });
        tables.flat_map(|tables| tables.tiers.iter()).map(|tier| (&tier.kind, tier.schema()))
    }
}

impl Inspector<'_> {
    /// Returns every ruleset of one system.
    pub(crate) fn scope(&self, system: System) -> Scope {
        let files = self.ruleset_files().filter(|&(_, of)| of == system);
        let rulesets = files.filter_map(|(file, _)| self.ruleset(file)).collect();
        Scope { rulesets, crew_type: None }
    }

    /// Returns the names that `known` can take, each once.
    pub(crate) fn terms(&self, known: Known, scope: &Scope) -> Vec<Term> {
        let index = self.checker.index;
        let mut terms: Vec<_> = match known {
            Known::Entry => {
                let files = Vec::from_iter(index.project.files()).into_par_iter();
                let files = files.filter(|&file| !index.is_ruleset(file) && self.may_name(file));
                files.filter_map(|file| self.file_term(file)).collect()
            }
            Known::Ruleset => {
                self.ruleset_files().filter_map(|(file, _)| self.file_term(file)).collect()
            }
            Known::Kind => {
                let others = Family::KINDS.map(|(kind, ..)| Term::new(kind, ""));
                declared(known, &self.scope(System::TwoD20)).chain(others).collect()
            }
            _ => declared(known, scope).collect(),
        };
        let mut seen = FxHashSet::default();
        terms.retain(|term| seen.insert(term.name.clone()));
        terms
    }

    pub(crate) fn file_term(&self, file: FileId) -> Option<Term> {
        let project = self.checker.index.project;
        let tree = project.tree(file).ok();
        let name = tree.as_ref().and_then(|tree| tree.get("name"));
        let kind = self.checker.index.lineage(file).kind.and_then(Node::as_text);
        let help = name.and_then(Node::as_text).map(|name| prose::escape(name));
        let help: Vec<_> = help.into_iter().chain(kind.map(|kind| quoted(kind))).collect();
        let span = Some(name.map_or(Span::new(file, 0..0), |name| name.span));
        Some(Term { span, ..Term::new(project.id(file)?.as_str(), help.join(", ")) })
    }
}

fn declared(known: Known, scope: &Scope) -> impl Iterator<Item = Term> {
    scope.rulesets.iter().flat_map(move |ruleset| {
        let terms = match &ruleset.tables {
            Tables::TwoD20(tables) => of_two_d20(known, tables),
            Tables::Grunts(tables) => of_grunts(known, tables),
            Tables::Crews(tables) => of_crews(known, tables, scope.crew_type.as_deref()),
        };
        let mut spans = FxHashMap::default();
        find_declarations(&ruleset.record, known, &mut spans);
        terms.into_iter().map(move |term| Term { span: spans.get(&term.name).copied(), ..term })
    })
}

/// Records where the things that `known` names are written in a ruleset, at any depth.
fn find_declarations(table: &Node, known: Known, spans: &mut FxHashMap<Text, Span>) {
    let list = match known {
        Known::Entry | Known::Ruleset => return,
        Known::Kind => "tiers",
        Known::Quality => "qualities",
        Known::Weapon => "weapons",
        Known::Armor => "armor",
        Known::Ability => "abilities",
        Known::Keyword => "keywords",
        Known::CrewType => "crew_types",
        Known::CohortType => "cohort_types",
        Known::FavoredJob => "favored_jobs",
        Known::Upgrade => "upgrades",
    };
    let tiers = table.get(list).map_or(&[][..], Node::fields);
    spans.extend(tiers.iter().map(|tier| (tier.key.clone(), tier.key_span)));
    let names = table.items_of(list).iter().filter_map(|item| item.get("name"));
    spans.extend(names.filter_map(|name| Some((name.as_text()?.clone(), name.span))));
    for inner in table.children() {
        find_declarations(inner, known, spans);
    }
}

fn keywords(tables: &KeywordTable) -> Vec<Term> {
    tables
        .catalog
        .iter()
        .map(|ability| Term::with_text(&ability.name, &ability.text).rated(ability.rating))
        .collect()
}

fn of_two_d20(known: Known, tables: &two_d20::Tables) -> Vec<Term> {
    let quality = |it: &two_d20::Quality| {
        Term::new(it.name.clone(), format!("Attribute {}, Skill {}", it.attribute, it.skill))
    };
    let weapon = |it: &two_d20::Weapon| {
        let range = it.range.as_ref().map_or(String::new(), |range| format!(", range {range}"));
        Term::gear(
            &it.name,
            format!("{}{range}, base {}[CD]", it.r#type.name(), it.base),
            &it.keywords,
        )
    };
    let armor = |it: &two_d20::ArmorDefinition| {
        Term::gear(&it.name, format!("Armor {}", it.armor), &it.keywords)
    };
    let ability = |it: &two_d20::AbilityDefinition| Term {
        takes_words: it.argument != two_d20::Argument::None,
        ..Term::new(it.name.clone(), &*it.text).rated(it.rating)
    };
    let tiers = tables.tiers.iter();
    match known {
        Known::Kind => tiers.map(|tier| Term::with_text(&tier.kind, &tier.text)).collect(),
        Known::Quality => tiers.flat_map(|tier| tier.qualities.iter()).map(quality).collect(),
        Known::Weapon => tables.weapons.iter().map(weapon).collect(),
        Known::Armor => tables.armor.iter().map(armor).collect(),
        Known::Ability => tables.abilities.iter().map(ability).collect(),
        Known::Keyword => keywords(&tables.keywords),
        _ => Vec::new(),
    }
}

fn of_grunts(known: Known, tables: &grunts::Tables) -> Vec<Term> {
    let weapon = |it: &grunts::Weapon| Term::new(it.name.clone(), prose::escape(&it.profile));
    let armor = |it: &grunts::Armor| Term::new(it.name.clone(), format!("Soak {}", it.soak));
    match known {
        Known::Weapon => tables.weapons.iter().map(weapon).collect(),
        Known::Armor => tables.armor.iter().map(armor).collect(),
        Known::Keyword => keywords(&tables.keywords),
        _ => Vec::new(),
    }
}

fn of_crews(known: Known, tables: &crews::Tables, crew_type: Option<&str>) -> Vec<Term> {
    let types = match crew_type.and_then(|name| tables.crew_types.get(name)) {
        Some(chosen) => vec![chosen],
        None => tables.crew_types.iter().collect(),
    };
    let types = types.into_iter();
    let upgrade = |it: &crews::UpgradeDefinition| {
        let text = it.tiers.first().and_then(|tier| tier.text.clone());
        let for_type = |name| Term::with_text(&format!("{} {name}", it.name).into(), &text);
        if it.per_cohort_type && !tables.cohort_types.is_empty() {
            tables.cohort_types.names().map(for_type).collect()
        } else {
            vec![Term::with_text(&it.name, &text)]
        }
    };
    match known {
        Known::CrewType => {
            tables.crew_types.iter().map(|it| Term::with_text(&it.name, &it.text)).collect()
        }
        Known::CohortType => {
            tables.cohort_types.iter().map(|it| Term::with_text(&it.name, &it.text)).collect()
        }
        Known::FavoredJob => {
            let jobs = types.flat_map(|it| it.favored_jobs.iter());
            jobs.map(|it| Term::with_text(&it.name, &it.text)).collect()
        }
        Known::Ability => {
            let abilities = types.flat_map(|it| it.abilities.iter());
            abilities.map(|it| Term::with_text(&it.name, &it.text)).collect()
        }
        Known::Upgrade => {
            let own = types.flat_map(|it| it.upgrades.iter());
            own.chain(tables.upgrades.iter()).flat_map(upgrade).collect()
        }
        _ => Vec::new(),
    }
}
