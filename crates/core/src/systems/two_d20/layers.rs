//! Layering 2d20 rulesets takes two extra steps: handling new score names, and tiers that are
//! `like` others.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ruleset_keys::{RULESET, TIER};
use super::tokens::phrases;
use crate::base::wording::{listed, quoted};
use crate::base::{Text, limits, names};
use crate::diagnostic::{Findings, Rule};
use crate::schema::{Inheritance, Key, ValueType, merge, merge_file};
use crate::syntax::{Field, Node};

const SCORE_LISTS: [&str; 2] = ["attributes", "skills"];

/// Lays `own` over the first of `ancestors`, which are merged rulesets from the parent upward.
pub(crate) fn layer(ancestors: &[Node], own: &Node, findings: &mut Findings) -> Node {
    let Some(parent) = ancestors.first() else { return own.clone() };
    let lists =
        SCORE_LISTS.map(|key| folded_names(if own.get(key).is_some() { own } else { parent }, key));
    let scores = Scores { lists, ancestors };
    let inherited = if scores.replace_lists_of(parent).next().is_some() {
        scores.still_usable(parent)
    } else {
        parent.clone()
    };
    let mut merged = merge_file(&RULESET, &inherited, own, findings);
    if let Some(own_tiers) = own.get("tiers").filter(|tiers| !tiers.is_invalid()) {
        let mut tiers = TierResolver {
            scores: &scores,
            own: own_tiers,
            inherited: inherited.get("tiers"),
            done: FxHashMap::default(),
            findings,
        };
        let resolved: Vec<_> = merged
            .fields_of("tiers")
            .iter()
            .map(|tier| Field { node: tiers.resolve(tier, &mut Vec::new()), ..tier.clone() })
            .collect();
        merged = merged.with("tiers", Node::table(own_tiers.span, resolved));
    }
    merged
}

fn folded_names(ruleset: &Node, key: &str) -> FxHashSet<Text> {
    ruleset.texts(key).iter().map(|name| names::fold(name)).collect()
}

/// These are the score names of the ruleset being made.
struct Scores<'a> {
    lists: [FxHashSet<Text>; 2],
    ancestors: &'a [Node],
}

impl Scores<'_> {
    /// Returns the keys of the lists in which they differ from `ruleset`'s.
    fn replace_lists_of(&self, ruleset: &Node) -> impl Iterator<Item = &'static str> {
        SCORE_LISTS
            .into_iter()
            .zip(&self.lists)
            .filter(|(key, list)| folded_names(ruleset, key) != **list)
            .map(|(key, _)| key)
    }

    /// Returns a test of whether a formula or a name in `ruleset` mentions a score that has been
    /// removed.
    fn names_a_removed_score(&self, ruleset: &Node) -> impl Fn(&Node) -> bool + use<> {
        let before: FxHashSet<_> =
            SCORE_LISTS.into_iter().flat_map(|key| folded_names(ruleset, key)).collect();
        let removed: FxHashSet<_> = before
            .iter()
            .filter(|name| self.lists.iter().all(|list| !list.contains(*name)))
            .cloned()
            .collect();
        move |node| {
            let text = node.as_text().map_or("", Text::as_str);
            phrases(text, |name| before.contains(&names::fold(name)))
                .into_iter()
                .chain([text])
                .any(|word| removed.contains(&names::fold(word)))
        }
    }

    /// Returns `parent` without its tiers, and without the formulas, rolls and abilities that name
    /// a removed score.
    fn still_usable(&self, parent: &Node) -> Node {
        let is_removed = self.names_a_removed_score(parent);
        let any_removed = |table: &Node, keys: [&str; 2]| {
            keys.iter().filter_map(|key| table.get(key)).any(&is_removed)
        };
        let is_in = |list: usize, name: Option<Text>| {
            name.is_some_and(|name| self.lists[list].contains(&names::fold(&name)))
        };
        let abilities = parent.items_of("abilities").iter().filter_map(|ability| {
            // An ability that merely offered another score to roll with loses only that offer.
            let (lost, kept): (Vec<_>, Vec<_>) = ability
                .items_of("stand_ins")
                .iter()
                .cloned()
                .partition(|stand_in| any_removed(stand_in, ["score", "replaces"]));
            let grants = ability.fields_of("grants");
            let is_lost = grants.iter().any(|grant| is_removed(&grant.node))
                || lost.iter().any(|stand_in| stand_in.is_set("damage"));
            (!is_lost).then(|| {
                if lost.is_empty() {
                    ability.clone()
                } else {
                    ability.with("stand_ins", Node::list(ability.span, kept))
                }
            })
        });
        let mut still_usable = parent
            .retain(|field| field.key != "tiers")
            .with("abilities", Node::list(parent.span, abilities.collect::<Vec<_>>()));
        if let Some(damage) = parent.get("damage") {
            still_usable =
                still_usable.with("damage", damage.retain(|formula| !is_removed(&formula.node)));
        }
        if let Some(rolls) = parent.get("rolls") {
            still_usable = still_usable.with(
                "rolls",
                rolls.retain(|roll| {
                    is_in(0, roll.node.text("attribute")) && is_in(1, roll.node.text("skill"))
                }),
            );
        }
        still_usable
    }

    /// Returns the nearest ancestor's tier of this name, without whatever depends on scores that
    /// have changed.
    fn ancestral_tier(&self, name: &str) -> Option<Node> {
        self.ancestors.iter().find_map(|ruleset| {
            let tier = find(ruleset.get("tiers"), name)?;
            let (is_removed, replaced) = (
                self.names_a_removed_score(ruleset),
                self.replace_lists_of(ruleset).collect::<Vec<_>>(),
            );
            let is_formula = |field: &Field| {
                Key::find(&field.key, TIER.iter())
                    .is_some_and(|key| matches!(key.value_type, ValueType::Formula))
            };
            Some(tier.node.retain(|field| {
                !(replaced.contains(&field.key.as_str())
                    || is_formula(field) && is_removed(&field.node))
            }))
        })
    }
}

fn find<'n>(tiers: Option<&'n Node>, name: &str) -> Option<&'n Field> {
    let tiers = tiers?.fields();
    names::position(name, tiers.iter().map(|tier| tier.key.as_str())).map(|place| &tiers[place])
}

/// This expands the `like` of one layer's tiers.
struct TierResolver<'a> {
    scores: &'a Scores<'a>,
    own: &'a Node,
    inherited: Option<&'a Node>,
    done: FxHashMap<Text, Node>,
    findings: &'a mut Findings,
}

impl TierResolver<'_> {
    fn resolve(&mut self, tier: &Field, trail: &mut Vec<Text>) -> Node {
        let Some(own) = find(Some(self.own), &tier.key) else { return tier.node.clone() };
        if let Some(done) = self.done.get(&own.key) {
            return done.clone();
        }
        let base = match own.node.get("like") {
            None => find(self.inherited, &own.key).map(|inherited| inherited.node.clone()),
            Some(like) => {
                trail.push(own.key.clone());
                let model = self.model(like, trail).map(|model| model.retain(is_copied));
                trail.pop();
                // What a failed `like` would have supplied is not also missing.
                let unknown = || {
                    TIER.iter()
                        .filter(|key| key.required)
                        .fold(Node::table(like.span, []), |tier, key| {
                            tier.with(key.name, Node::invalid(like.span))
                        })
                };
                Some(model.unwrap_or_else(unknown))
            }
        };
        let own_keys = own.node.retain(|field| field.key != "like");
        let resolved = base.map_or(own_keys.clone(), |base| {
            merge(ValueType::Table(TIER), &base, &own_keys, self.findings)
        });
        self.done.insert(own.key.clone(), resolved.clone());
        resolved
    }

    /// Returns the tier that `like` names. A tier that names itself means the one that it replaces.
    fn model(&mut self, like: &Node, trail: &mut Vec<Text>) -> Option<Node> {
        let name = like.as_text()?;
        let is_itself = trail.last().is_some_and(|key| names::same(key, name));
        let Some(own) = find(Some(self.own), name).filter(|_| !is_itself) else {
            let model = self.scores.ancestral_tier(name);
            if model.is_none() && is_itself {
                self.findings
                    .add(Rule::ExtendsCycle, like.span, "this tier is like itself")
                    .help("name another tier");
            } else if model.is_none() {
                let inherited =
                    self.scores.ancestors.iter().flat_map(|ruleset| ruleset.fields_of("tiers"));
                self.findings.unknown(
                    like,
                    "tier",
                    inherited.chain(self.own.fields()).map(|tier| tier.key.as_str()),
                    "name a tier of this ruleset or of one that it extends",
                );
            }
            return model;
        };
        if let Some(start) = trail.iter().position(|key| *key == own.key) {
            let tiers = listed(trail[start..].iter().map(|key| quoted(key)), "and");
            self.findings
                .add(
                    Rule::ExtendsCycle,
                    like.span,
                    format!("the tiers {tiers} are like each other, in a loop"),
                )
                .help("write one of them out in full");
            return None;
        }
        if trail.len() > limits::DEPTH {
            self.findings.add(
                Rule::LimitExceeded,
                like.span,
                format!("`like` is limited to {} levels", limits::DEPTH),
            );
            return None;
        }
        Some(self.resolve(own, trail)).filter(|model| !model.is_invalid())
    }
}

fn is_copied(field: &Field) -> bool {
    Key::find(&field.key, TIER.iter()).is_some_and(|key| key.inheritance == Inheritance::Inherited)
}
