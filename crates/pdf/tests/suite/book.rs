//! The parts of a book, and the ways around it.

use bestiary_pdf::book;
use pdf_extract::Object;

use crate::printed::{assert_holds, document, long_major, pages, paper, set, squeezed, with_page};
use crate::project::Project;

fn two_chapters() -> Project {
    Project::new()
        .config("title = 'Harbor'\nauthors = ['The Guild']\nlicense = 'CC0'\ncontents = ['town', 'docks']")
        .entry("town", "name = 'Town'\nkind = 'page'\ndescription = 'Beware of [[rat]], says <https://example.com/rats>.'")
        .entry("docks", "name = 'Docks'\nkind = 'page'\nentries = ['rat']")
        .entry("rat", "name = 'Wharf Rat'\nkind = 'incidental'\ntraits = ['Rat']\nquality = 'poor'\ntags = ['vermin']\nsource = { title = 'Tide Tales' }")
        .entry("eel", "name = 'Éel'\nkind = 'incidental'\ntraits = ['Eel']\nquality = 'poor'\ntags = ['vermin']")
}

#[test]
fn its_parts_come_in_order_and_point_to_the_right_pages() {
    let pages = pages(&set(&two_chapters(), book));
    assert_holds(&pages[0], &["Harbor", "The Guild"]);
    assert_holds(&pages[1], &["Contents", "Town 1", "Docks 2", "Wharf Rat 2", "Éel 3"]);
    assert_holds(&pages[2], &["Beware of Wharf Rat (p. 2)"]);
    assert_holds(&pages[3], &["Docks", "Wharf Rat", "Poor 7 0"]);
    assert_holds(&pages[4], &["Incidental NPC", "Éel"]);
    let [glossary, index, credits] = pages.last_chunk().unwrap();
    assert_holds(glossary, &["Glossary", "Stress and Harm."]);
    assert_holds(index, &["E Éel Incidental NPC 3", "vermin 2, 3", "W Wharf Rat Incidental NPC 2"]);
    assert_holds(credits, &["Credits", "The Guild", "CC0", "Tide Tales"]);
}

#[test]
fn bookmarks_and_links_lead_somewhere() {
    let document = document(&set(&two_chapters(), book));
    let marks = document.get_toc().unwrap().toc;
    let marks: Vec<_> =
        marks.iter().map(|mark| (mark.level, mark.title.as_str(), mark.page)).collect();
    assert_eq!(
        marks[..4],
        [(1, "Contents", 2), (1, "Town", 3), (1, "Docks", 4), (2, "Wharf Rat", 4)]
    );

    let pages = document.get_pages();
    let links = document.get_page_annotations(pages[&3]).unwrap();
    let address =
        links.iter().find_map(|link| link.get(b"A").ok()?.as_dict().ok()?.get(b"URI").ok());
    assert_eq!(address.unwrap().as_str().unwrap(), b"https://example.com/rats");
    let destination =
        links.iter().find_map(|link| link.get_deref(b"Dest", &document).ok()).unwrap();
    let name = destination.as_str().unwrap();
    let names = document
        .catalog()
        .unwrap()
        .get_deref(b"Names", &document)
        .and_then(Object::as_dict)
        .unwrap();
    let names = names.get_deref(b"Dests", &document).and_then(Object::as_dict).unwrap();
    let names = names.get(b"Names").and_then(Object::as_array).unwrap();
    let named = names.chunks(2).find(|pair| pair[0].as_str().unwrap() == name).unwrap();
    let place = document.dereference(&named[1]).unwrap().1.as_array().unwrap();
    assert_eq!(place[0], Object::Reference(pages[&4]));
}

#[test]
fn an_npc_longer_than_a_page_loses_nothing() {
    let pages = pages(&set(&long_major(), book));
    let page_with =
        |phrase| pages.iter().position(|page| page.contains(&squeezed(phrase))).unwrap();
    assert_eq!(page_with("Verse 1 of the story"), 2, "it starts on its chapter's first page");
    assert!(page_with("Verse 1 of the story") < page_with("So the story ends."));
    assert!(page_with("So the story ends.") < page_with("So the saga ends."));
    assert_eq!(pages.concat().matches("Verse").count(), 300);
}

#[test]
fn the_paper_is_a4_unless_the_project_says_letter() {
    assert_eq!(paper(&set(&with_page("Old."), book)), [595, 842]);
    assert_eq!(
        paper(&set(&with_page("Old.").config("title = 'T'\npaper = 'Letter'"), book)),
        [612, 792]
    );
}
