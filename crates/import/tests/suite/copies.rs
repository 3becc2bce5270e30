//! The chapter as copying mangles it gives the same files.

use std::sync::LazyLock;

use super::*;

const ROWS: [&str; 2] =
    ["Agility Brawn Coordination Insight Reason Will", "Fight Know Move Operate Survive Talk"];

static ORIGINAL: LazyLock<Vec<(String, Value)>> = LazyLock::new(|| files(&import(CHAPTER)));

#[track_caller]
fn assert_same(text: &str) {
    let copy = import(text);
    assert_eq!(unplaced(&copy), [], "{text}");
    assert_eq!(files(&copy), *ORIGINAL, "{text}");
}

fn each_line(text: &str, change: impl FnMut(&str) -> String) -> String {
    text.lines().map(change).collect::<Vec<_>>().join("\n")
}

fn wrapped(text: &str, width: usize) -> String {
    each_line(text, |line| {
        let (mut out, mut used) = (String::new(), 0);
        for word in line.split_whitespace() {
            let length = word.chars().count();
            if used > 0 {
                let is_full = used + 1 + length > width;
                out.push(if is_full { '\n' } else { ' ' });
                used = if is_full { 0 } else { used + 1 };
            }
            out += word;
            used += length;
        }
        out
    })
}

fn without_gaps(text: &str) -> String {
    text.replace("\n\n", "\n")
}

fn bulleted(bullet: &str) -> String {
    CHAPTER.replace("\n- ", "\n  • ").replace("  • ", bullet)
}

fn tables(layout: impl Fn(Vec<&str>, Vec<String>) -> String) -> String {
    let mut names = None;
    each_line(CHAPTER, |line| match names.take() {
        Some(names) => {
            layout(names, line.replace(" (", "(").split(' ').map(String::from).collect())
        }
        None => {
            let row = ROWS.iter().find(|row| row.replace(' ', "") == line.replace(' ', ""));
            names = row.map(|row| row.split(' ').collect::<Vec<_>>());
            if names.is_some() { String::new() } else { line.into() }
        }
    })
}

#[test]
fn hard_wraps() {
    for width in (32..=100).step_by(7) {
        assert_same(&wrapped(CHAPTER, width));
        assert_same(&without_gaps(&wrapped(CHAPTER, width)));
        assert_same(&without_gaps(&wrapped(&bulleted(""), width)));
    }
}

#[test]
fn words_cut_by_a_hyphen() {
    let text = wrapped(CHAPTER, 60)
        .replace("Non-Lethal", "Non-\nLethal")
        .replace("tussocks", "tus-\nsocks");
    assert_same(&text.replace("face-to-face", "face-\nto-face"));
}

#[test]
fn any_bullet() {
    for bullet in ["- ", "* ", "+ ", "– ", "o\t", "\u{f0b7}\t", "▪", "1. ", "•\n", "\t", ""] {
        assert_same(&bulleted(bullet));
        assert_same(&without_gaps(&bulleted(bullet)));
    }
}

#[test]
fn any_table() {
    assert_same(&tables(|names, values| format!("{}\n{}", names.join("\t"), values.join("\t"))));
    assert_same(&tables(|names, values| {
        format!("{}\n\n{}", names.join("\n\n"), values.join("\n\n"))
    }));
    assert_same(&tables(|names, values| {
        format!("| {} |\n{}|\n| {} |", names.join(" | "), "|:-:".repeat(6), values.join(" | "))
    }));
    assert_same(&tables(|names, values| {
        format!(
            "{}\n{}\n{}\n{}",
            names[..5].join("\n"),
            values[..2].join("\n"),
            names[5],
            values[2..].join("\n")
        )
    }));
    assert_same(&tables(|names, values| {
        let pairs = names
            .iter()
            .zip(values)
            .map(|(name, value)| format!("{} {value}", name[..3].to_uppercase()));
        pairs.collect::<Vec<_>>().join(", ")
    }));
    assert_same(&CHAPTER.replace("9 10 9 8 7 8", "9109878").replace("2 1 2 1 3 0", "212130"));
    assert_same(&CHAPTER.replace("2 1 2 1 3 0", "2 1 2 1 3 –"));
}

#[test]
fn a_table_out_of_order_is_not_guessed_at() {
    let jumbled = "Agility Brawn Coordination Insight Reason\n9 10 9 8 7\nFight Know\n2\nWill\n8\nMove Operate Survive Talk\n1 2 1 3 0";
    let (start, end) = (CHAPTER.find("Agility").unwrap(), CHAPTER.find("\n\nFocuses").unwrap());
    let import = import(&format!("{}{jumbled}{}", &CHAPTER[..start], &CHAPTER[end..]));
    assert_eq!(files(&import)[0].1.get("skills"), None);
    assert_eq!(unplaced(&import).len(), jumbled.lines().count());
}

#[test]
fn markdown() {
    assert_same(&each_line(CHAPTER, |line| match line.split_once(':') {
        Some((label, rest)) if label.starts_with("  •") => {
            format!("- **{}:**{}", label[6..].replace('*', "\\*"), rest.replace("[CD]", "\\[CD\\]"))
        }
        Some((label, rest)) if !label.contains(' ') => format!("**{label}**:{rest}"),
        None if line.ends_with(" NPC") => format!("*{line}*"),
        None if ["Combat", "Equipment"].contains(&line) => format!("### {line}"),
        None if ["Reed Cutter", "Mire Eel", "Smuggler"].contains(&line) => format!("## {line}"),
        _ => line.replace("  •", "-"),
    }));
}

#[test]
fn attacks_in_other_words() {
    for attack in [
        "• Sickle (Melee): 4CD, Vicious 1 and Subtle",
        "• Sickle – Melee, 4[CD] (Vicious 1, Subtle)",
        "• Sickle (Melee, 4 [CD] damage, Vicious, Subtle)",
        "• Sickle: Melee, 4 Vicious 1 Subtle",
    ] {
        assert_same(&CHAPTER.replace("• Sickle: Melee, 4[CD] Vicious 1, Subtle", attack));
    }
    let table = "| Attack | Type | Damage | Qualities |\n|---|---|---|---|\n| Unarmed Strike | Melee | 3[CD] |";
    assert_same(&CHAPTER.replace("  • Unarmed Strike: Melee, 3[CD],", table));
}

#[test]
fn abilities_in_other_words() {
    for start in [
        "• Low Blow. When",
        "• Low Blow – When",
        "• **Low Blow** When",
        "• Low Blow\tWhen",
        "• Low Blow\n    When",
    ] {
        assert_same(&CHAPTER.replace("• Low Blow: When", start));
    }
    assert_same(&CHAPTER.replace(
        "\n\n  • Brutal 1\n  • Extraordinary Brawn 1\n  • ",
        ": Brutal 1, Extraordinary Brawn 1, ",
    ));
}

#[test]
fn a_blank_line_under_the_first_of_an_item() {
    let text = wrapped(CHAPTER, 60);
    assert_same(&each_line(&text, |line| {
        if line.starts_with('•') { format!("{line}\n") } else { line.into() }
    }));
}

#[test]
fn page_numbers_and_running_headers_anywhere() {
    for furniture in [
        "#",
        "\n#\n\n\u{c}The Drowned Coast",
        "Page # of 90",
        "The Drowned Coast #",
        "# | CHAPTER 4: FOLK",
    ] {
        for (text, lines_to_a_page) in [CHAPTER.into(), wrapped(CHAPTER, 50)]
            .iter()
            .flat_map(|text| [5, 11, 17].map(|lines| (text, lines)))
        {
            let mut place = 0;
            assert_same(&each_line(text, |line| {
                place += 1;
                let page = furniture.replace('#', &(30 + place / lines_to_a_page).to_string());
                if place % lines_to_a_page == 0 { format!("{line}\n{page}") } else { line.into() }
            }));
        }
    }
}

#[test]
fn one_page_break_anywhere_in_a_block() {
    let text = wrapped(CHAPTER, 70);
    let block = text.find("Notable NPC").unwrap()..text.find("Mire Eel").unwrap();
    for (place, _) in text.match_indices('\n').filter(|(place, _)| block.contains(place)).step_by(2)
    {
        for furniture in ["\n\u{c}The Drowned Coast\n41", "\nThe Drowned Coast | 41"] {
            assert_same(&format!("{}{furniture}{}", &text[..place], &text[place..]));
        }
    }
}

#[test]
fn what_is_taken_for_furniture_is_reported() {
    let import = import(&CHAPTER.replacen("2 1 2 1 3 0", "41\nCHAPTER 4: FOLK\n2 1 2 1 3 0", 1));
    assert_eq!(files(&import), files(&super::import(CHAPTER)));
    assert!(import.remarks[0].text.contains("`CHAPTER 4: FOLK` for a running header"));
    assert!(import.entries[0].toml.contains("took `41` for a page number"));
}

#[test]
fn spelling_and_typography() {
    assert_same(
        &CHAPTER
            .replace("Armor:", "Armour:")
            .replace("Armor ", "Armour ")
            .replace("Armored", "Armoured")
            .replace("Defense", "Defence"),
    );
    assert_same(&CHAPTER.replace(' ', "\u{a0}").replace("fl", "ﬂ").replace("fi", "ﬁ"));
    for die in [" [CD]", "CD", "[cd]", "\u{e000}"] {
        assert_same(&each_line(CHAPTER, |line| {
            line.replace(if line.contains("Melee, ") { "[CD]" } else { "\n" }, die)
        }));
    }
}

#[test]
fn encodings_and_line_ends() {
    assert_same(&format!("\u{feff}{}", CHAPTER.replace('\n', "\r\n")));
    assert_same(&CHAPTER.replace('\n', "\r"));
    let bytes: Vec<_> =
        format!("\u{feff}{CHAPTER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let copy = bestiary_import::import(&bytes, &mut Project::default()).unwrap();
    assert_eq!(files(&copy), files(&import(CHAPTER)));
}

#[test]
fn notes_and_tags_survive_any_wrap() {
    let note = "For the Game Master: Hush, it is really a Major NPC with Armor 3 and the Traits of a Hush Eel.";
    let text = CHAPTER.replace("hard to turn.", &format!("hard to turn. {note}")).replace(
        "- Boating 1",
        &format!("- Boating 1\nTags: Docks, Low Life, Night, Boats, Crime\n{note}"),
    );
    let original = files(&import(&text));
    assert_eq!(original[2].1["gm_notes"], note.split_once(": ").unwrap().1);
    assert_eq!(original[3].1["gm_notes"], original[2].1["gm_notes"]);
    for width in (32..=100).step_by(3) {
        assert_eq!(files(&import(&wrapped(&text, width))), original, "{width}");
    }
}
