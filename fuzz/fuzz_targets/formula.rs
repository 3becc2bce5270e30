//! Any text as a tier's Stress and as an ability's grant, with an NPC that uses both.
#![no_main]

const NPC: &str = r#"
name = "B"
kind = "any"
ruleset = "a"
attributes = { agility = 0, brawn = 1, coordination = 7, insight = 25, reason = 12, will = 9999 }
abilities = ["Odd 3"]
stress = 1
"#;

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let ruleset = format!(
        "name = 'A'\nextends = '2d20'\ntiers.any = {{ stress = '{formula}', harms = 1 }}\n\
         abilities = [{{ name = 'Odd', rating = 'required', grants.armor = '{formula}' }}]"
    );
    bestiary_fuzz::exercise([ruleset.as_bytes(), NPC.as_bytes()]);
});
