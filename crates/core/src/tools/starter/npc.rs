//! A new 2d20 NPC: from nothing, or as its parent promoted or demoted to another tier.

use super::picker::{Picker, moved_to};
use super::placeholders;
use crate::base::Text;
use crate::base::wording::{listed, with_article};
use crate::schema::Bounds;
use crate::syntax::{TomlValue, TomlWriter};
use crate::systems::two_d20::{Budget, FeatureNeed, Npc, Score, Tables, Tier};

const FEATURE: &str = "A flaw or a drive";

/// Writes the keys of a new 2d20 NPC.
pub(super) struct NewNpc<'a> {
    pub tables: &'a Tables,
    pub tier: &'a Tier,
    pub picker: Picker,
    pub text: &'a mut TomlWriter,
}

impl NewNpc<'_> {
    pub fn fresh(mut self, name: &str) {
        let tier = self.tier;
        let mut traits = Vec::from_iter((tier.traits.clamp(1) > 0).then(|| Text::from(name)));
        let missing = (tier.traits.min as usize).saturating_sub(traits.len());
        traits.extend(placeholders("Trait", missing, &traits));
        self.text
            .comment(format_args!("Who or what it is. Traits: {}.", tier.traits))
            .key("traits", name_list(&traits));
        if self.is_incidental() {
            return self.quality();
        }
        let focuses = placeholders("Focus", tier.focuses.clamp(1) as usize, &[]);
        self.text
            .comment(format_args!("What it is especially good at. Focuses: {}.", tier.focuses))
            .key("focuses", name_list(&focuses));
        match tier.feature {
            FeatureNeed::Required => _ = self.text.key("feature", FEATURE),
            FeatureNeed::Optional => _ = self.text.example("feature", FEATURE),
            FeatureNeed::None => {}
        }
        self.scores();
        self.gear();
        self.text.gap().comment("Stress, Harms, Armor, Courage and damage are worked out for you.");
    }

    /// Writes a variant's changes. One of its parent's tier needs none, since it also has the
    /// parent's waivers.
    pub fn variant(mut self, parent: &Npc, same_tier: bool) {
        let tier = self.tier;
        let mut changes = Changes::default();
        if self.is_incidental() && (!same_tier || self.picker.is_random()) {
            self.quality();
        } else if parent.quality.is_some() && !same_tier {
            self.scores();
        } else if !same_tier || self.picker.is_random() {
            let olds = [&parent.scores.attributes, &parent.scores.skills];
            for ((key, budget, usual), old) in budgets(tier).into_iter().zip(olds) {
                changes
                    .adjust
                    .extend(self.adjustment(budget, old, usual).map(|steps| (key, steps)));
            }
        }
        if !same_tier {
            self.fit_lists(parent, &mut changes);
        }
        let who = with_article(&tier.kind_name);
        let tables = [
            (
                "remove",
                format!("More than {who} may have. Choose others if you like."),
                changes.remove,
            ),
            ("add", format!("What else {who} needs. Give these real names."), changes.add),
            ("adjust", format!("From its parent's scores to those of {who}."), changes.adjust),
        ];
        for (header, comment, fields) in tables {
            if !fields.is_empty() {
                self.text.gap().comment(comment).line(format_args!("[{header}]"));
            }
            for (key, value) in fields {
                self.text.key(key, value);
            }
        }
    }

    fn is_incidental(&self) -> bool {
        !self.tier.qualities.is_empty()
    }

    fn quality(&mut self) {
        let names: Vec<_> = self.tier.qualities.names().map(str::to_lowercase).collect();
        let middle = names.get(names.len() / 2).filter(|_| !self.picker.is_random());
        let quality = middle.or_else(|| self.picker.pick(names.iter())).map_or("", String::as_str);
        self.text
            .comment(format_args!("How good it is at its job: {}.", listed(&names, "or")))
            .key("quality", quality);
    }

    fn scores(&mut self) {
        let names = [&self.tables.scores.attributes, &self.tables.scores.skills];
        self.text.gap();
        for ((key, budget, usual), names) in budgets(self.tier).into_iter().zip(names) {
            let scores = self.picker.scores(budget, names.len(), usual);
            self.text.comment(format_args!("Its {key}: {budget}."));
            self.text.key(
                key,
                TomlValue::table(names.iter().map(|name| name.to_lowercase()).zip(scores)),
            );
        }
    }

    fn gear(&mut self) {
        let (tables, bounds) = (self.tables, self.tier.abilities);
        self.text.gap().comment(
            "Weapons of the ruleset, or your own: { name = \"Bite\", type = \"melee\", base = 2 }",
        );
        self.text.key("attacks", TomlValue::list(tables.weapons.names().take(1)));
        self.text.comment(format_args!(
            "Abilities: {bounds}. One of the ruleset's needs only its name."
        ));
        self.text
            .key("abilities", own_abilities(&placeholders("Ability", bounds.min as usize, &[])));
        self.text.example(
            "wears",
            TomlValue::list(
                tables
                    .armor
                    .iter()
                    .filter(|armor| armor.armor > 0)
                    .take(1)
                    .map(|armor| &armor.name),
            ),
        );
        self.text.example("equipment", TomlValue::list(["anything else that it carries"]));
    }

    fn adjustment(&mut self, budget: &Budget, parent: &[Score], usual: i32) -> Option<TomlValue> {
        let old: Vec<_> = parent.iter().map(|score| score.value).collect();
        let new = if self.picker.is_random() {
            self.picker.scores(budget, old.len(), usual)
        } else {
            moved_to(budget, &old)
        };
        let steps = parent.iter().zip(&new).map(|(score, new)| (&score.key, new - score.value));
        (new != old).then(|| TomlValue::table(steps.filter(|&(_, step)| step != 0)))
    }

    fn fit_lists(&mut self, parent: &Npc, changes: &mut Changes) {
        let tier = self.tier;
        changes.fit("traits", "Trait", tier.traits, &parent.traits, name_list);
        // An Incidental inherits none of the other lists, so nothing needs removing from them.
        if self.is_incidental() {
            return;
        }
        changes.fit("focuses", "Focus", tier.focuses, &parent.focuses, name_list);
        let counted = parent.active_abilities();
        changes.fit(
            "abilities",
            "Ability",
            tier.abilities,
            &counted.map(|ability| ability.name.clone()).collect::<Vec<_>>(),
            own_abilities,
        );
        match (tier.feature, &parent.feature) {
            (FeatureNeed::Required, None) => _ = self.text.key("feature", FEATURE),
            (FeatureNeed::None, Some(_)) => changes.remove.push(("feature", true.into())),
            _ => {}
        }
    }
}

/// A variant's tables, as keys with their TOML values.
#[derive(Default)]
struct Changes {
    remove: Vec<(&'static str, TomlValue)>,
    add: Vec<(&'static str, TomlValue)>,
    adjust: Vec<(&'static str, TomlValue)>,
}

impl Changes {
    /// Drops a list's last items, or pads it, until its length is within bounds.
    fn fit(
        &mut self,
        key: &'static str,
        noun: &str,
        bounds: Bounds,
        names: &[Text],
        written: fn(&[Text]) -> TomlValue,
    ) {
        let wanted = bounds.clamp(names.len() as i32) as usize;
        if wanted < names.len() {
            self.remove.push((key, TomlValue::list(&names[wanted..])));
        } else if wanted > names.len() {
            self.add.push((key, written(&placeholders(noun, wanted - names.len(), names))));
        }
    }
}

/// Returns the key and the budget of the attributes and of the skills, each with the score to use
/// if the budget allows any.
fn budgets(tier: &Tier) -> [(&'static str, &Budget, i32); 2] {
    [("attributes", &tier.attributes, 8), ("skills", &tier.skills, 1)]
}

fn name_list(names: &[Text]) -> TomlValue {
    TomlValue::list(names)
}

fn own_abilities(names: &[Text]) -> TomlValue {
    let ability = |name: &Text| TomlValue::table([("name", &**name), ("text", "What it does.")]);
    TomlValue::list(names.iter().map(ability))
}
