//! Cards, and the sheets that they are cut from.

use bestiary_core::Audience;
use bestiary_pdf::cards;

use crate::printed::{assert_holds, long_major, pages, paper, set, set_with, with_page};
use crate::project::Project;

fn guards(count: usize) -> Project {
    (1..=count).fold(Project::new(), |project, n| {
        project.entry(
            &format!("guard-{n}"),
            &format!("name = 'Guard {n}'\nkind = 'grunt'\nrating = 2\nskills = {{ Watch = 1 }}"),
        )
    })
}

fn with_cards_of(size: &str) -> Vec<u8> {
    format!("#import \"/default/pdf/style.typ\": *\n#let card-size = {size}").into_bytes()
}

#[test]
fn a_sheet_of_either_paper_holds_four() {
    for (name, size) in [("a4", [595, 842]), ("letter", [612, 792])] {
        let pdf = set(&guards(5).config(&format!("title = 'T'\npaper = '{name}'")), cards);
        let counts: Vec<_> =
            pages(&pdf).iter().map(|sheet| sheet.matches("Guard").count()).collect();
        assert_eq!((counts, paper(&pdf)), (vec![4, 1], size));
    }
}

#[test]
fn a_large_deck_keeps_its_order_and_fills_every_sheet() {
    let sheets = pages(&set(&guards(130), cards));
    let counts: Vec<_> = sheets.iter().map(|sheet| sheet.matches("Guard").count()).collect();
    assert_eq!(counts, [&[4; 32][..], &[2]].concat());
    let mut names: Vec<_> = (1..=130).map(|n| n.to_string()).collect();
    names.sort();
    let text = sheets.concat();
    let printed =
        text.split("Guard").skip(1).map(|card| card.split(|c: char| !c.is_ascii_digit()).next());
    assert_eq!(printed.flatten().collect::<Vec<_>>(), names);
}

#[test]
fn a_long_block_continues_on_numbered_cards() {
    let text = pages(&set(&long_major(), cards)).concat();
    let count = text.matches("TheAdmiral·continued").count() + 1;
    assert!(count > 2);
    assert_holds(
        &text,
        &[
            "So the saga ends.",
            "So the story ends.",
            &format!("1/{count}"),
            &format!("{count}/{count}"),
        ],
    );
    assert_eq!(text.matches("Verse").count(), 300);
}

#[test]
fn the_sheet_turns_for_cards_that_fit_better_so() {
    let style = with_cards_of("(width: 5in, height: 3.5in)");
    let pdf = set_with(&guards(4), cards, Audience::Public, &[("pdf/style.typ", &style)]).unwrap();
    assert_eq!((pages(&pdf).len(), paper(&pdf)), (1, [842, 595]));
}

#[test]
fn cards_larger_than_the_paper_are_refused() {
    let style = with_cards_of("(width: 30cm, height: 30cm)");
    let error = set_with(&with_page("Old."), cards, Audience::Public, &[("pdf/style.typ", &style)]);
    assert!(error.unwrap_err().to_string().contains("larger than the paper"));
}
