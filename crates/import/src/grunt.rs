//! Grunts and Squads: a Rating or a size, over a list of Skills, weapons and armor.

use bestiary_core::grunts::Tables;
use bestiary_core::{Text, TomlValue, names};
use rustc_hash::FxHashSet;

use crate::Topic;
use crate::blocks::Block;
use crate::file::{Draft, Item, markdown, number_table};
use crate::text::{
    Document, Line, Passage, after_word, bonus, bracketed, ends_sentence, is_title, labelled_bonus,
    labelled_number, may_be_name, number, parts, points, starts_lower, trim_marks,
};

/// The number that sets how strong a unit is: a Grunt's Rating, or a Squad's size.
#[derive(Clone, Copy)]
pub enum Strength {
    Rating(i32),
    Size(i32),
}

enum Part<'t> {
    /// An item that says what the unit lacks, such as "No weapons".
    Nothing,
    Defense(i32),
    /// Soak, with the name of the armor that gives it, if there is one.
    Soak(Option<&'t str>, i32),
    Skill(&'t str, i32),
    /// A name with a bonus, such as "Gaff +2", which may be a Skill or a weapon.
    Bonus(&'t str, i32),
    Weapon(Weapon<'t>),
}

struct Weapon<'t> {
    name: &'t str,
    damage: Option<i32>,
    bonus: Option<i32>,
    keywords: Vec<&'t str>,
}

#[derive(Default)]
struct Unit {
    defense: Option<i32>,
    soak: Option<i32>,
    skills: Vec<(String, i32)>,
    skill_names: FxHashSet<Text>,
    weapons: Vec<Item>,
    wears: Option<Item>,
}

impl Strength {
    /// Reads "Rating 2", "Grunt, Rating 2", "Squad 4" or "Squad of 4".
    pub fn read(text: &str) -> Option<Self> {
        let squad = after_word(text, "Squad").map(|rest| {
            ["of", "size"].iter().find_map(|word| after_word(rest, word)).unwrap_or(rest)
        });
        match squad {
            Some(size) => points(size).map(Self::Size),
            None => {
                let text = after_word(text, "Grunt").unwrap_or(text);
                labelled_points(text, "Rating").map(Self::Rating)
            }
        }
    }
}

/// Reads the number beside `label`. A Rating and an armor's Soak count from zero, so a plus sign
/// changes nothing.
fn labelled_points(text: &str, label: &str) -> Option<i32> {
    labelled_number(text, label).or_else(|| labelled_bonus(text, label).filter(|&bonus| bonus >= 0))
}

/// Returns whether these lines start as a Grunt's list does, perhaps after a few of description.
pub fn has_items(lines: &[Line]) -> bool {
    match lines.first() {
        Some(first) if first.bullet.is_some() && !ends_sentence(&first.text) => true,
        _ => first_item(lines).is_some(),
    }
}

fn first_item(lines: &[Line]) -> Option<usize> {
    const LONGEST_DESCRIPTION: usize = 6;
    let mut lines = lines.iter().take(LONGEST_DESCRIPTION).enumerate();
    lines.position(|(place, line)| (place == 0 || line.bullet.is_some()) && is_item(line))
}

pub fn is_item(line: &Line) -> bool {
    !ends_sentence(&line.text)
        && parts(&line.text)
            .first()
            .is_some_and(|text| Part::read(text).is_some() || text.contains("(Damage"))
}

/// Returns whether a line is clearly an item, and not a remark that happens to end in a number.
pub fn is_plainly_item(line: &Line) -> bool {
    const HIGHEST_SKILL: i32 = 9;
    let is_plain = |text: &&str| match Part::read(text) {
        Some(Part::Skill(name, rating) | Part::Bonus(name, rating)) => {
            is_title(name) && rating <= HIGHEST_SKILL
        }
        _ => true,
    };
    is_item(line) && parts(&line.text).iter().all(is_plain)
}

pub fn read(block: &Block, strength: Strength, document: &Document, tables: &Tables) -> Draft {
    let (kind, key, strength, usual_defense) = match strength {
        Strength::Rating(rating) => ("grunt", "rating", rating, rating),
        Strength::Size(size) => ("squad", "size", size, tables.squad_defense),
    };
    let mut draft = Draft::new(block, kind);
    let first = first_item(block.lines).filter(|_| block.lines[0].bullet.is_none()).unwrap_or(0);
    let (before, lines) = block.lines.split_at(first);
    let (items, after) = items(lines, block.is_exact, document);
    let last = if block.is_exact { block.lines.last() } else { items.last().map(|item| item.last) };
    draft.lines = block.line..=last.map_or(block.kind_line, |line| line.number);

    let mut unit = Unit::default();
    for item in &items {
        let whole =
            Part::read(&item.text).filter(|_| block.is_exact).map(|_| vec![item.text.as_str()]);
        let mut note = item.note.as_deref();
        for text in whole.unwrap_or_else(|| parts(&item.text)) {
            // Any words before a number look like a Skill, so a Skill must have a bullet if the
            // other items do.
            let is_listed = item.first.bullet.is_some() || items[0].first.bullet.is_none();
            let part = Part::read(text)
                .filter(|part| is_listed || !matches!(part, Part::Skill(..)))
                .and_then(|part| part.classified(&item.text, tables))
                .or_else(|| known_gear(text, tables));
            if part.and_then(|part| unit.add(part, &mut note, block, tables)).is_none() {
                draft.remark(item.line(), Topic::Unplaced, text);
            }
        }
        note.into_iter().for_each(|note| draft.remark(item.line(), Topic::Unplaced, note));
    }
    let description =
        Passage::prose(if block.is_exact { after } else { before }, &document.wrapping);
    draft.set("description", description.as_deref().map(markdown));
    draft.toml.gap();
    draft.set(key, Some(strength));
    draft.set(
        "defense",
        unit.defense.filter(|&defense| !block.is_exact || defense != usual_defense),
    );
    draft.set("skills", number_table(unit.skills));
    draft.list("weapons", unit.weapons);
    draft.set("wears", unit.wears);
    draft.set("soak", unit.soak);
    draft
}

/// Returns the list at the start of `lines`, and the lines after it.
fn items<'d>(
    lines: &'d [Line],
    is_exact: bool,
    document: &Document,
) -> (Vec<Passage<'d>>, &'d [Line]) {
    let mut items: Vec<Passage> = Vec::new();
    for (place, line) in lines.iter().enumerate() {
        let is_adjacent = !line.after_gap || line.after_page;
        let Some(last) = items.last_mut() else {
            items.push(Passage::new(line, &line.text));
            continue;
        };
        let is_cut = last.is_unfinished()
            || Part::read(
                &last.text[last.text.floor_char_boundary(last.text.len().saturating_sub(200))..],
            )
            .is_none()
            || line.text.starts_with('(');
        let is_more = line.bullet.is_none()
            && (last.holds(line) || is_cut && last.runs_into(line, &document.wrapping));
        let list_goes_on = lines.get(place + 1).is_some_and(|next| {
            is_item(next) && (next.bullet.is_some() || is_adjacent) || next.text.starts_with('(')
        }) || line.text.matches('(').count() > line.text.matches(')').count()
            && is_adjacent;
        let is_labelled = line.text.split_once(": ").is_some_and(|(label, _)| label.len() < 20);
        if is_more {
            last.extend(line, &document.wrapping);
        } else if (line.bullet.is_some() && (is_adjacent || !is_exact))
            || !is_exact
                && (is_item(line)
                    || list_goes_on
                    || is_labelled
                    || is_adjacent && ends_sentence(&line.text))
        {
            items.push(Passage::new(line, &line.text));
        } else {
            return (items, &lines[place..]);
        }
    }
    (items, &[])
}

/// Recognizes one of the ruleset's weapons or armors that is named without its numbers.
fn known_gear<'t>(text: &'t str, tables: &Tables) -> Option<Part<'t>> {
    let weapon = tables.weapons.get(text).map(|_| {
        Part::Weapon(Weapon { name: text, damage: None, bonus: None, keywords: Vec::new() })
    });
    weapon.or_else(|| Some(Part::Soak(Some(text), tables.armor.get(text)?.soak)))
}

impl<'t> Part<'t> {
    fn read(text: &'t str) -> Option<Self> {
        let text = ["Skills:", "Weapons:", "Weapon:", "Armor:", "Armour:", "and"]
            .iter()
            .find_map(|label| {
                text.strip_prefix(label)?.strip_prefix(' ').filter(|rest| number(rest).is_none())
            })
            .unwrap_or(text);
        let (name, inside) = bracketed(text).unwrap_or((text, ""));
        let is_absent = says_none(name);
        if let Some(soak) = labelled_points(inside, "Soak") {
            return Some(Self::Soak(
                Some(name).filter(|name| !is_absent && !name.is_empty()),
                soak,
            ));
        }
        let stated = (labelled_number(text, "Defense").map(Self::Defense))
            .or_else(|| Some(Self::Soak(None, labelled_number(text, "Soak")?)));
        let skill = || {
            let (name, rating) = text.rsplit_once(' ')?;
            let name = trim_marks(name);
            let is_name = may_be_name(name)
                && name.contains(char::is_alphabetic)
                && name.split(' ').filter(|word| starts_lower(word)).count() < 3;
            let is_whole = is_name && name.matches('(').count() == name.matches(')').count();
            let part = match number(rating) {
                Some(rating) if !name.ends_with('+') => Self::Skill(name, rating),
                _ => Self::Bonus(name, bonus(rating)?),
            };
            is_whole.then_some(part)
        };
        stated
            .or((is_absent && inside.is_empty()).then_some(Self::Nothing))
            .or_else(|| Weapon::read(name, inside).map(Self::Weapon))
            .or_else(skill)
    }

    /// Decides whether a bonus is a Skill or a weapon, from the ruleset or from the label of its
    /// `line`.
    fn classified(self, line: &str, tables: &Tables) -> Option<Self> {
        let Self::Bonus(name, bonus) = self else { return Some(self) };
        let has_label = |labels: [&str; 2]| labels.iter().any(|label| line.starts_with(label));
        if tables.weapons.get(name).is_some() || has_label(["Weapons:", "Weapon:"]) {
            let weapon = Weapon { name, damage: None, bonus: Some(bonus), keywords: Vec::new() };
            return Some(Self::Weapon(weapon));
        }
        let is_skill = has_label(["Skills:", "Skill:"])
            || tables.skills.iter().flatten().any(|skill| names::same(skill, name));
        (is_skill && bonus >= 0).then_some(Self::Skill(name, bonus))
    }
}

fn says_none(text: &str) -> bool {
    let lacks = after_word(text, "no").and_then(|rest| rest.rsplit(' ').next());
    let is_gear = |word: &str| {
        matches!(&*names::fold(word), "skills" | "skill" | "weapons" | "weapon" | "armor")
    };
    lacks.is_some_and(is_gear) || matches!(&*names::fold(text), "unarmed" | "unarmored" | "none")
}

impl<'t> Weapon<'t> {
    fn read(name: &'t str, profile: &'t str) -> Option<Self> {
        let mut weapon = Self { name, damage: None, bonus: None, keywords: Vec::new() };
        for part in parts(profile) {
            // The hyphen of "Damage-1" may be a minus sign, or may only join the two.
            if part.to_lowercase().contains("damage-") {
                return None;
            }
            let bonus = bonus(part).or_else(|| labelled_bonus(part, "Damage"));
            match (labelled_number(part, "Damage"), bonus) {
                (Some(damage), _) if weapon.damage.is_none() => weapon.damage = Some(damage),
                (_, Some(bonus)) if weapon.bonus.is_none() => weapon.bonus = Some(bonus),
                _ => weapon.keywords.push(part),
            }
        }
        (!name.is_empty() && weapon.damage.or(weapon.bonus).is_some()).then_some(weapon)
    }

    /// Returns the weapon's keys, leaving out whatever the ruleset's weapon of that name already
    /// gives.
    fn table(&self, tables: &Tables) -> Item {
        let known = tables.weapons.get(self.name);
        let labels: Vec<_> =
            known.iter().flat_map(|known| known.keywords.labels()).map(names::fold).collect();
        let is_bare = self.damage.or(self.bonus).is_none();
        let has_others =
            !is_bare && !self.keywords.iter().map(|keyword| names::fold(keyword)).eq(labels);
        Item::named(known.map_or(self.name, |known| &known.name))
            .with(
                "damage",
                self.damage.filter(|_| known.is_none_or(|known| known.damage != self.damage)),
            )
            .with(
                "bonus",
                self.bonus.filter(|_| known.is_none_or(|known| known.bonus != self.bonus)),
            )
            .with("keywords", has_others.then(|| TomlValue::list(self.keywords.iter().copied())))
    }
}

impl Unit {
    /// Adds a part, or returns `None` if the unit already has that value. A weapon or an armor
    /// takes the `note`.
    fn add(
        &mut self,
        part: Part,
        note: &mut Option<&str>,
        block: &Block,
        tables: &Tables,
    ) -> Option<()> {
        match part {
            Part::Nothing => {}
            Part::Defense(defense) if self.defense.is_none() => self.defense = Some(defense),
            Part::Skill(name, rating) if self.skill_names.insert(names::fold(name)) => {
                self.skills.push((name.into(), rating))
            }
            Part::Weapon(weapon) => {
                self.weapons.push(weapon.table(tables).with("note", note.take().map(markdown)))
            }
            Part::Soak(None, soak) if self.soak.is_none_or(|stated| stated == soak) => {
                self.soak = Some(soak)
            }
            Part::Soak(Some(name), soak) if self.wears.is_none() => {
                let known = tables.armor.get(name);
                let is_own = known.is_none_or(|known| block.adds_up && known.soak != soak);
                let armor = Item::named(known.map_or(name, |known| &known.name));
                self.wears = Some(
                    armor
                        .with("soak", is_own.then_some(soak))
                        .with("note", note.take().map(markdown)),
                );
                self.soak.get_or_insert(soak);
            }
            _ => return None,
        }
        Some(())
    }
}
