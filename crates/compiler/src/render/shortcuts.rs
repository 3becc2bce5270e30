//! Quicker ways to the same pages, written into the default templates as they load.
//!
//! They are taken only if a project has no templates of its own, which could change what a name
//! means or what a part uses.

use minijinja::value::Kwargs;
use minijinja::{Environment, State, Value};

use crate::base::Markup;
use crate::cache::{Digest, FragmentCache};
use crate::render::filters::TemplateResult;
use crate::render::variables::Variables;

/// What stands in for including a template.
enum StandIn {
    /// Its markup for these variables, which are all that it uses, made once for all pages.
    Shared(&'static [&'static str]),
    /// The same, under a condition. The writer's own attacks and abilities seldom come twice.
    SharedIf(&'static str, &'static [&'static str]),
    /// A variable that holds its markup, on the pages that have one.
    Variable(&'static str),
}

const STAND_INS: [(&str, StandIn); 9] = [
    ("html/parts/scores.html", StandIn::Shared(&["scores", "of"])),
    ("html/parts/attack.html", StandIn::SharedIf("attack.weapon", &["attack", "reference"])),
    ("html/parts/ability.html", StandIn::SharedIf("ability.known_as", &["ability", "reference"])),
    ("html/parts/reminders.html", StandIn::Variable("reminders")),
    ("html/parts/name-items.html", StandIn::Variable("name_items")),
    ("markdown/parts/scores.md", StandIn::Shared(&["scores"])),
    ("markdown/parts/attack.md", StandIn::SharedIf("item.weapon", &["item"])),
    ("markdown/parts/odds.md", StandIn::Shared(&["odds"])),
    ("markdown/parts/keyword.md", StandIn::Shared(&["keyword"])),
];

/// The globals that are the same on every page.
const CONSTANTS: [&str; 3] = ["words", "config", "die"];

pub(crate) fn write_into(template: &str, environment: &Environment, markup: Markup) -> String {
    with_constants(&with_stand_ins(template), environment, markup)
}

/// The `shared` function, which a [`StandIn`] calls.
pub(crate) fn shared(
    fragments: &FragmentCache,
    state: &State,
    template: &str,
    variables: Kwargs,
) -> TemplateResult {
    let (root, variables) = (state.lookup("root").unwrap_or_default(), Value::from(variables));
    fragments.get_or_make(Digest::of((template, root.as_str())).add_value(&variables), || {
        state.get_template(template)?.render(Variables::from(variables).with([("root", root)]))
    })
}

fn with_stand_ins(template: &str) -> String {
    let mut written = template.to_owned();
    for (name, stand_in) in STAND_INS.iter().filter(|(name, _)| template.contains(name)) {
        let call = |variables: &[&str]| {
            let arguments: String = variables.iter().map(|it| format!(", {it}={it}")).collect();
            format!("shared(\"{name}\"{arguments})")
        };
        let (condition, markup) = match *stand_in {
            StandIn::Shared(variables) => ("true".into(), call(variables)),
            StandIn::SharedIf(condition, variables) => (condition.into(), call(variables)),
            StandIn::Variable(variable) => (format!("{variable} is defined"), variable.into()),
        };
        let include = format!("{{% include \"{name}\" %}}");
        let either =
            ["{% if ", &condition, " %}{{ ", &markup, " }}{% else %}", &include, "{% endif %}"];
        written = written.replace(&include, &either.concat());
    }
    written
}

/// Each plain `{{ words.label.stress }}` or the like is replaced by what it would print.
fn with_constants(template: &str, environment: &Environment, markup: Markup) -> String {
    const OPEN: &str = "{{ ";
    let printed = |path: &str| {
        // Every default template that has a `label` means these words by it.
        let mut keys =
            path.starts_with("label.").then_some("words").into_iter().chain(path.split('.'));
        let name = keys.next().filter(|name| CONSTANTS.contains(name))?;
        let (_, global) = environment.globals().find(|&(known, _)| known == name)?;
        let value = keys.try_fold(global, |value, key| value.get_attr(key).ok())?;
        let text = value.as_str()?;
        let text = if value.is_safe() { text.into() } else { markup.escaped(text) };
        // Any other might be read as a tag, or trimmed by the tag beside it.
        let is_inert = !text.is_empty() && text.trim() == text && !text.contains(['{', '\r', '\n']);
        is_inert.then_some(text)
    };
    let mut runs = template.split(OPEN);
    let mut written = runs.next().unwrap_or_default().to_owned();
    for run in runs {
        match run.split_once(" }}").and_then(|(path, rest)| Some((printed(path)?, rest))) {
            Some((text, rest)) => written.extend([&text, rest]),
            None => written.extend([OPEN, run]),
        }
    }
    written
}
