//! JSON Schemas (draft 7), made from the tables of keys and a project's rulesets.
//!
//! A schema accepts whatever `check` accepts in tidy spelling, and knows none of the game's
//! arithmetic. It is meant to be committed, so it names no secret entry and no draft.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::assist::{Scope, Survey, Term, survey};
use crate::forms::{self, Family, System};
use crate::keys::{Form, Heredity, Key, Known, ScoreSet, Shape};
use crate::{Audience, Id, Project, ReadFile, Rule, limits};

const DRAFT_7: &str = "http://json-schema.org/draft-07/schema#";

/// The schema of every file in `content/`.
pub fn entries(project: &Project, read: &ReadFile) -> Value {
    survey(project, read, Audience::Public, |survey| {
        let mut definitions = Map::new();
        let forms: Vec<_> = forms::ALL
            .iter()
            .map(|form| Writer::new(survey, form, &mut definitions).define_form())
            .collect();
        json!({
            "$schema": DRAFT_7,
            "title": "A bestiary entry",
            "type": "object",
            "anyOf": offering(forms.clone()),
            // A draft's errors are only warnings.
            "if": has("draft", json!({ "const": true })),
            "else": by_kind(survey, forms),
            "definitions": definitions,
        })
    })
}

/// The schema of `bestiary.toml`.
pub fn config(project: &Project, read: &ReadFile) -> Value {
    survey(project, read, Audience::Public, |survey| {
        let mut definitions = Map::new();
        let mut schema = Writer::new(survey, &forms::CONFIG, &mut definitions).form();
        schema["$schema"] = DRAFT_7.into();
        schema["definitions"] = definitions.into();
        schema
    })
}

/// Chooses a file's form by its `kind`, so that a mistake is reported on its own key.
fn by_kind(survey: &Survey, any_form: Vec<Value>) -> Value {
    let npcs = survey.scope(System::TwoD20);
    let mut kinds: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    let tiers = npcs.tiers().map(|(kind, form)| (kind.as_str(), form));
    let others = Family::KINDS.iter().filter_map(|&(kind, _, family)| Some((kind, family.form()?)));
    for (kind, form) in tiers.chain(others) {
        for spelling in spellings(kind) {
            kinds.entry(spelling).or_default().insert(form.title);
        }
    }
    let mut groups: BTreeMap<BTreeSet<&str>, Vec<String>> = BTreeMap::new();
    for (kind, titles) in kinds {
        groups.entry(titles).or_default().push(kind);
    }
    let mut cases: Vec<_> = groups
        .into_iter()
        .map(|(titles, kinds)| {
            (has("kind", json!({ "enum": kinds })), any_of(titles.into_iter().map(reference)))
        })
        .collect();
    cases.push((has("kind", json!({ "const": "ruleset" })), by_system(survey)));

    let kinds: Vec<_> = survey.terms(Known::Kind, &npcs).iter().map(Term::written).collect();
    cases.push((json!({ "required": ["kind"] }), has("kind", json!({ "enum": kinds }))));
    cases.push((json!({ "required": ["extends"] }), any_of(any_form)));
    first_of(cases, json!({ "required": ["kind"] }))
}

fn by_system(survey: &Survey) -> Value {
    let form = |system: System| reference(system.ruleset_form().title);
    let cases = System::ALL.map(|system| {
        let files = survey.ruleset_files().filter(|&(_, of)| of == system);
        let ids: BTreeSet<_> =
            files.filter_map(|(file, _)| Some(survey.file_term(file)?.name)).collect();
        (has("extends", json!({ "enum": ids })), form(system))
    });
    first_of(cases.into(), any_of(System::ALL.map(form)))
}

/// Writes the schema of one form.
struct Writer<'a> {
    survey: &'a Survey<'a>,
    form: &'static Form,
    system: Option<System>,
    scope: Scope,
    definitions: &'a mut Map<String, Value>,
}

impl<'a> Writer<'a> {
    fn new(
        survey: &'a Survey<'a>,
        form: &'static Form,
        definitions: &'a mut Map<String, Value>,
    ) -> Self {
        let system = form.system();
        let scope = system.map(|system| survey.scope(system)).unwrap_or_default();
        Self { survey, form, system, scope, definitions }
    }

    fn define_form(mut self) -> Value {
        let schema = self.form();
        self.definitions.insert(definition(self.form.title), schema);
        reference(self.form.title)
    }

    fn form(&mut self) -> Value {
        let mut schema = self.table(self.form.keys().map(|key| (key, key.shape)));
        schema["title"] = self.form.title.into();
        let required = |wanted: fn(&Key) -> bool| -> Vec<_> {
            self.form.keys().filter(|key| key.required && wanted(key)).map(|key| key.name).collect()
        };
        schema["required"] = json!(required(|key| key.heredity == Heredity::Own));
        schema["if"] = json!({ "required": ["extends"] });
        schema["else"] = json!({ "required": required(|_| true) });
        schema
    }

    fn table(&mut self, keys: impl Iterator<Item = (&'static Key, Shape)>) -> Value {
        let properties: Map<_, _> = keys
            .map(|(key, shape)| (key.name.into(), described(self.shape(shape), key.help)))
            .collect();
        json!({ "type": "object", "properties": properties, "additionalProperties": false })
    }

    /// A ruleset's table may leave its required keys to an earlier layer.
    fn inner_table(&mut self, keys: &'static [Key]) -> Value {
        let mut schema = self.table(keys.iter().map(|key| (key, key.shape)));
        let required: Vec<_> = keys.iter().filter(|key| key.required).map(|key| key.name).collect();
        if !required.is_empty() && !self.form.is_ruleset() {
            schema["required"] = json!(required);
        }
        schema
    }

    fn shape(&mut self, shape: Shape) -> Value {
        match shape {
            Shape::Name => json!({ "type": "string", "minLength": 1 }),
            Shape::Prose | Shape::Image => json!({ "type": "string" }),
            Shape::Url => json!({ "type": "string", "pattern": "^https?://" }),
            Shape::Known(known) => self.known(known),
            Shape::Number { min, max } => {
                json!({ "type": "integer", "minimum": min, "maximum": max })
            }
            Shape::NumberOrName | Shape::Formula => json!({ "type": ["integer", "string"] }),
            Shape::ScoreOrNone => any_of([self.shape(Shape::SCORE), json!({ "const": "N/A" })]),
            Shape::Flag => json!({ "type": "boolean" }),
            Shape::Word(words) => json!({ "type": "string", "enum": words.concat() }),
            Shape::List(item) | Shape::Catalog(item) => self.list(*item),
            Shape::Table(keys) | Shape::Whole(keys) => self.inner_table(keys),
            Shape::Item(keys) => self.item(keys),
            Shape::Map(value) => {
                json!({ "type": "object", "additionalProperties": self.shape(*value) })
            }
            Shape::Scores(set) => self.scores(set, Shape::SCORE),
            Shape::ScoreChanges(set) => {
                any_of([self.shape(Shape::SIGNED), self.scores(set, Shape::SIGNED)])
            }
            Shape::Removal => any_of([self.shape(Shape::Flag), self.shape(Shape::NAMES)]),
            Shape::ByRule(value) => self.rules(*value),
            Shape::Changes(change) => {
                self.table(self.form.keys().filter_map(|key| Some((key, change.shape(key)?))))
            }
        }
    }

    /// A lone item is a list of one.
    fn list(&mut self, item: Shape) -> Value {
        let item = self.shape(item);
        json!({
            "items": item,
            "maxItems": limits::LIST_ITEMS,
            "if": { "type": "array" },
            "else": item,
            "anyOf": offering([item]),
        })
    }

    /// Items are large and often repeated, so each is defined once, under a hash of its schema.
    fn item(&mut self, keys: &'static [Key]) -> Value {
        let mut schema = self.inner_table(keys);
        schema["type"] = json!(["string", "object"]);
        schema["anyOf"] = offering(keys.first().map(|first| self.shape(first.shape)));
        let name = format!("item {:x}", xxh3_64(schema.to_string().as_bytes()));
        self.definitions.insert(definition(&name), schema);
        reference(&name)
    }

    /// Any name, since it may be the writer's own, a secret, or carry an argument.
    fn known(&mut self, known: Known) -> Value {
        let name = match (known, self.system) {
            (Known::Kind | Known::Entry | Known::Ruleset, _) | (_, None) => {
                format!("{known:?} name")
            }
            (_, Some(system)) => format!("{} {known:?} name", system.id()),
        };
        if !self.definitions.contains_key(&definition(&name)) {
            let terms = self.survey.terms(known, &self.scope);
            let (names, helps): (Vec<_>, Vec<_>) =
                terms.iter().map(|term| (term.written(), &term.help)).unzip();
            let offered = json!({ "enum": names, "x-taplo": { "docs": { "enumValues": helps } } });
            let choices =
                [self.shape(Shape::Name)].into_iter().chain((!terms.is_empty()).then_some(offered));
            self.definitions.insert(definition(&name), any_of(choices));
        }
        reference(&name)
    }

    fn scores(&mut self, set: ScoreSet, score: Shape) -> Value {
        let score = self.shape(score);
        let mut schema = json!({ "type": "object", "additionalProperties": score });
        if let Some(names) = self.scope.score_names(set) {
            let allowed: BTreeSet<_> = names.iter().flat_map(|name| spellings(name)).collect();
            schema["propertyNames"] = json!({ "enum": allowed });
            schema["properties"] =
                names.iter().map(|name| (name.to_lowercase(), score.clone())).collect();
        }
        schema
    }

    fn rules(&mut self, value: Shape) -> Value {
        let value = self.shape(value);
        let rules = self.form.bendable_rules();
        let rule = |rule: Rule| (rule.name().to_owned(), described(value.clone(), rule.summary()));
        let rules = json!({ "type": "object", "properties": rules.map(rule).collect::<Map<_, _>>(), "additionalProperties": false });
        self.definitions.insert(definition("rules"), rules);
        reference("rules")
    }
}

/// The tidy ways to write a name as a key or a kind.
fn spellings(name: &str) -> BTreeSet<String> {
    let lower = name.to_lowercase();
    let joined = [" ", "_", "-"].map(|joint| lower.replace([' ', '_', '-'], joint));
    joined.into_iter().chain([name.into(), lower]).collect()
}

/// Editors complete from `anyOf` and not from `if`. The first choice spares validators the rest.
fn offering(choices: impl IntoIterator<Item = Value>) -> Value {
    std::iter::once(json!({})).chain(choices).collect()
}

fn described(schema: Value, help: &str) -> Value {
    // Draft 7 ignores whatever stands beside a `$ref`.
    let mut schema =
        if schema.get("$ref").is_some() { json!({ "anyOf": [schema] }) } else { schema };
    schema["description"] = help.into();
    schema
}

fn any_of(choices: impl IntoIterator<Item = Value>) -> Value {
    match <[Value; 1]>::try_from(Vec::from_iter(choices)) {
        Ok([only]) => only,
        Err(choices) => json!({ "anyOf": choices }),
    }
}

fn first_of(cases: Vec<(Value, Value)>, otherwise: Value) -> Value {
    cases
        .into_iter()
        .rfold(otherwise, |rest, (when, then)| json!({ "if": when, "then": then, "else": rest }))
}

fn has(key: &str, value: Value) -> Value {
    json!({ "required": [key], "properties": { key: value } })
}

fn definition(name: &str) -> String {
    Id::slug(name).into()
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{}", definition(name)) })
}
