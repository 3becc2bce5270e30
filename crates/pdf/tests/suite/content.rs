//! What holds of the book and the cards alike: all is shown, as typed, and no secret is.

use bestiary_core::Audience;
use bestiary_pdf::{Pdf, book, cards};

use crate::pictures::images;
use crate::printed::{BOTH, assert_holds, document, pages, set, set_for, squeezed, with_page};
use crate::project::{Project, full_sources, markers};

/// The text of the pages, and of what isn't on them: bookmarks, links and the images' descriptions.
fn everything(pdf: &Pdf) -> String {
    pages(pdf).concat()
        + &squeezed(&format!(
            "{:?}",
            document(pdf)
                .objects
                .values()
                .filter_map(|object| object.as_dict().ok())
                .collect::<Vec<_>>()
        ))
}

/// Cards have no pages for rulesets.
fn assert_shows(pdf: &Pdf, prefixes: &[&str], skipped: &[&str]) {
    let text = everything(pdf).to_lowercase();
    let is_shown = |&(id, toml): &(&str, &str)| {
        !skipped.contains(&id) && (pdf.name == "book.pdf" || !toml.contains("kind = \"ruleset\""))
    };
    for (id, toml) in full_sources().filter(is_shown) {
        let missing: Vec<_> = prefixes
            .iter()
            .flat_map(|prefix| markers(toml, prefix))
            .filter(|marker| !text.contains(&marker.to_lowercase()))
            .collect();
        assert!(missing.is_empty(), "{id} in {} lacks {missing:?}", pdf.name);
    }
}

#[test]
fn the_public_sees_every_field_and_no_secret() {
    for pdf in BOTH.map(|setter| set(&Project::full(), setter)) {
        assert_shows(&pdf, &["zt", "zp"], &["traitor", "unfinished"]);
        let text = (everything(&pdf) + &String::from_utf8_lossy(&pdf.bytes)).to_lowercase();
        for secret in ["hush", "traitor", "unfinished", "sketchy"] {
            assert!(!text.contains(secret), "{} holds {secret}", pdf.name);
        }
        assert_eq!(images(&pdf).len(), 2);
    }
}

#[test]
fn the_game_master_sees_the_secrets_and_is_told_so() {
    for pdf in BOTH.map(|setter| set_for(&Project::full(), setter, Audience::Gm)) {
        assert_shows(&pdf, &["hush"], &["unfinished"]);
        assert!(pages(&pdf).iter().all(|page| page.is_empty() || page.contains("holdssecrets")));
        assert_eq!(images(&pdf).len(), 4);
    }
}

#[test]
fn typst_markup_stays_text() {
    let typed = r#"#panic("x") $a^2$ @rat <lab> // b /* c */ ]#v(9cm) ~ \u{41} *d* = e"#;
    let toml = format!(
        "name = '{typed}'\nkind = 'incidental'\nquality = 'poor'\ntraits = ['1{typed}']\ntags = ['2{typed}']\ndescription = '3#panic(\"x\") $a$ @rat // b'"
    );
    let project = Project::new().config(&format!("title = '4{typed}'")).entry("odd", &toml);
    for setter in BOTH {
        let text = pages(&set(&project, setter)).concat();
        assert_holds(
            &text,
            &[
                &format!("{typed} Incidental"),
                &format!("1{typed}"),
                &format!("2{typed}"),
                "3#panic(\"x\") $a$ @rat // b",
            ],
        );
    }
}

#[test]
fn every_kind_of_markdown_is_set() {
    let markdown = "# Head\n\n*one* **two** ~~three~~ `four` 2[CD](Stun) [five](../up.html) <b>six</b>\n\n\
        > seven\n\n3. eight\n4. nine\n\n- ten\n  - eleven\n-\n\n---\n\n```\ntwelve\n```\n\n\
        | Roll | Find |\n|--:|---|\n| 1 | [[lore|thirteen]] |\n| 2 |\n\n| Empty |\n|---|\n\n[](https://example.com) ****";
    let text = pages(&set(&with_page(markdown), book)).concat();
    assert_holds(
        &text,
        &[
            "Head one two three four 2[CD](Stun) five <b>six</b> seven 3. eight 4. nine",
            "eleven",
            "twelve",
            "Roll Find 1 thirteen (p. 1) 2 Empty",
        ],
    );
}

#[test]
fn a_link_to_an_entry_called_cd_is_not_the_die() {
    let project = Project::new()
        .entry("cd", "name = 'CD'\nkind = 'incidental'\nquality = 'poor'\ntraits = ['Clerk']")
        .entry("twin", "name = 'Twin'\nextends = 'cd'");
    assert_holds(&pages(&set(&project, book)).concat(), &["Variant of CD (p. 1)"]);
}

#[test]
fn deep_nesting_and_long_words_are_kept() {
    let (word, address) = ("x".repeat(400), "y".repeat(9000));
    let markdown = format!(
        "{} quoted\n\n{} listed\n\n{word}\n\n[far](https://example.com/{address})",
        ">".repeat(5000),
        "- ".repeat(500)
    );
    for setter in BOTH {
        assert_holds(
            &pages(&set(&with_page(&markdown), setter)).concat(),
            &["quoted", "listed", &word, "far"],
        );
    }
}

#[test]
fn a_compendium_with_nothing_public_is_set() {
    let project = Project::new().entry("plot", "name = 'Plot'\nkind = 'page'\nsecret = true");
    assert_holds(&pages(&set(&project, book))[0], &["Tests"]);
    assert_eq!(pages(&set(&project, cards)), [""]);
}

#[test]
fn any_language_tag_is_taken() {
    for language in ["pt-BR", "zh-Hant-TW", "he", "Old Elvish"] {
        let project = with_page("Old.").config(&format!("title = 'T'\nlanguage = '{language}'"));
        assert_holds(&pages(&set(&project, cards))[0], &["Lore"]);
    }
}

#[test]
fn a_paragraph_of_hundreds_of_parts_keeps_them_all() {
    let words = |name: &str| (1..=230).map(|n| format!("*{name}{n}* ")).collect::<String>();
    let toml = format!(
        "name = 'Rat'\nkind = 'minor'\ntraits = ['Rat']\nfocuses = ['Holes', 'Grain']
        attributes = {{ agility = 9, brawn = 10, coordination = 9, insight = 8, reason = 7, will = 8 }}
        skills = {{ fight = 2, know = 1, move = 2, operate = 1, survive = 3, talk = 0 }}
        description = '**{}end**'
        abilities = [{{ name = 'Gnaw', text = '{}' }}]",
        words("a"),
        words("b"),
    );
    let text = pages(&set(&Project::new().entry("rat", &toml), book)).concat();
    assert_holds(&text, &["a199 a200 a201 a202", "a230 end", "b198 b199 b200 b201 b202", "b230"]);
}

#[test]
fn the_same_bytes_on_any_number_of_threads() {
    for setter in BOTH {
        let on = |threads| {
            // typst would otherwise answer from its memory of the first run.
            typst::comemo::evict(0);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| set(&Project::full(), setter).bytes)
        };
        assert!(on(1) == on(4));
    }
}
