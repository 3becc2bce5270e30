//! An entry's derived numbers, each tied to the place in its file where it belongs.

use super::Inspector;
use crate::base::{FileId, Span, names};
use crate::syntax::Node;
use crate::systems::encounters::Threat;
use crate::systems::{Block, crews, grunts, two_d20};

#[derive(Clone, Debug)]
pub struct Figure {
    /// "Stress 14".
    pub label: String,
    /// Its arithmetic, as plain text.
    pub working: String,
    /// The entry's `kind`, or the name of the item that it is about.
    pub anchor: Span,
    /// Its `key = value`, if the file states it.
    pub stated: Option<Span>,
}

/// The figures of one file, as they are gathered.
struct Figures {
    file: FileId,
    anchor: Span,
    found: Vec<Figure>,
}

impl Inspector<'_> {
    /// As many numbers as can be worked out, whatever else is wrong with the entry.
    pub fn figures(&self, file: FileId) -> Vec<Figure> {
        let checked = self.checker.shared(file);
        let (Some(entry), Some(record)) = (&checked.report.entry, self.record(file)) else {
            return Vec::new();
        };
        let anchor = self.checker.index.project.document(file).anchor(file);
        let mut figures = Figures { file, anchor, found: Vec::new() };
        match &entry.block {
            Block::Npc(npc) => figures.npc(npc, record),
            Block::Grunts(unit) => figures.unit(unit, record),
            Block::Crews(crew) => figures.crew(crew, record),
            Block::Encounters(encounter) => figures.threat(&encounter.threat, record),
            Block::Pages { .. } => {}
        }
        figures.found
    }
}

impl Figures {
    /// A number that couldn't be worked out has no working, and is left out.
    fn add(&mut self, table: &Node, key: &str, label: String, working: &str) {
        let is_own = |span: &Span| span.file == self.file;
        let stated =
            table.field(key).map(|field| Span { end: field.node.span.end, ..field.key_span });
        let is_item = table.get("kind").is_none();
        let name = table.name_node().map(|name| name.span).filter(|_| is_item);
        let anchor = name.unwrap_or(self.anchor);
        if !working.is_empty() && is_own(&anchor) {
            self.found.push(Figure {
                label,
                working: working.into(),
                anchor,
                stated: stated.filter(is_own),
            });
        }
    }

    fn npc(&mut self, npc: &two_d20::Npc, record: &Node) {
        let courage = npc.courage.map_or("N/A".into(), |courage| courage.to_string());
        let quality = npc.quality.as_ref().map(|quality| format!("from its quality, {quality}"));
        for (key, label, score) in
            [("attribute", "Attribute", npc.attribute), ("skill", "Skill", npc.skill)]
        {
            if let Some((score, working)) = score.zip(quality.as_ref()) {
                self.add(record, key, format!("{label} {score}"), working);
            }
        }
        self.add(record, "stress", format!("Stress {}", npc.stress), &npc.working.stress);
        self.add(record, "harms", format!("Harms {}", npc.harms), &npc.working.harms);
        if npc.quality.is_none() {
            self.add(record, "armor", format!("Armor {}", npc.armor), &npc.working.armor);
            self.add(record, "courage", format!("Courage {courage}"), &npc.working.courage);
        }
        for (item, attack) in
            paired(record.items_of("attacks"), &npc.attacks, |attack| &attack.name)
        {
            self.add(item, "damage", format!("{}[CD]", attack.damage), &attack.working);
        }
    }

    fn unit(&mut self, unit: &grunts::Unit, record: &Node) {
        if !record.has_invalid() {
            self.add(record, "defense", format!("Defense {}", unit.defense), &unit.working.defense);
            self.add(record, "soak", format!("Soak {}", unit.soak), &unit.working.soak);
        }
    }

    fn crew(&mut self, crew: &crews::Crew, record: &Node) {
        if record.number("level").is_none() {
            return;
        }
        let abilities = format!("Abilities per member {}", crew.abilities_per_member);
        self.add(record, "band", format!("Band {}", crew.band), &crew.working.band);
        self.add(record, "abilities_per_member", abilities, &crew.working.abilities_per_member);
        if let Some(cost) = crew.cost.total {
            self.add(record, "cost", format!("Cost {cost}"), &crew.working.cost);
        }
        for (item, cohort) in
            paired(record.items_of("cohorts"), &crew.cohorts, |cohort| &cohort.name)
        {
            self.add(item, "band", format!("Band {}", cohort.band), &cohort.working);
            for (key, label, number) in
                [("hp", "HP", cohort.stats.hp), ("soak", "Soak", cohort.stats.soak)]
            {
                if let Some(number) = number {
                    self.add(item, key, format!("{label} {number}"), "from the cohort table");
                }
            }
        }
    }

    fn threat(&mut self, threat: &Threat, record: &Node) {
        self.add(record, "spent", format!("Threat spent {}", threat.spent), &threat.working.spent);
        self.add(record, "added", format!("Threat added {}", threat.added), &threat.working.added);
    }
}

/// Each written item with what was derived from it. An unreadable item has nothing.
fn paired<'a, T>(
    items: &'a [Node],
    derived: &'a [T],
    name: impl Fn(&T) -> &str,
) -> impl Iterator<Item = (&'a Node, &'a T)> {
    let mut derived = derived.iter().peekable();
    items.iter().filter_map(move |item| {
        let typed = item.name()?;
        Some((item, derived.next_if(|next| names::same(name(next), typed))?))
    })
}
