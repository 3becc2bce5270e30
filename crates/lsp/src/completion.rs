//! Completing keys, and the names of known things.

use bestiary_core::assist::{Notation, Spot, Term};
use bestiary_core::names;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionResponse, Documentation,
    Position, TextEdit,
};

use crate::document::{Document, markdown};

/// The most items that are sent. A longer list is narrowed here as the writer types.
const MOST_ITEMS: usize = 200;

pub fn complete(document: Document, position: Position) -> Option<CompletionResponse> {
    let offset = document.offset(position);
    let spot = document.survey(|survey| survey.spot(document.file, offset))?;
    let is_incomplete = spot.terms.len() > MOST_ITEMS;
    let mut terms: Vec<_> = spot.terms.iter().collect();
    if is_incomplete {
        let before = &document.source().text[spot.span.range().start..offset];
        let typed = names::fold(before.trim_matches(['"', '\'']));
        let place = |term: &Term| names::fold(&term.name).find(&*typed);
        terms.retain(|term| place(term).is_some());
        terms.sort_by_cached_key(|term| (place(term), term.name.len()));
    }
    let items =
        terms.into_iter().take(MOST_ITEMS).map(|term| item(document, &spot, term)).collect();
    Some(CompletionResponse::List(CompletionList { is_incomplete, items }))
}

fn item(document: Document, spot: &Spot, term: &Term) -> CompletionItem {
    let is_key = matches!(spot.notation, Notation::NewKey | Notation::Key);
    CompletionItem {
        label: term.name.to_string(),
        kind: Some(if is_key { CompletionItemKind::PROPERTY } else { CompletionItemKind::VALUE }),
        documentation: (!term.help.is_empty())
            .then(|| Documentation::MarkupContent(markdown(term.help.clone()))),
        // Editors match against all the text that is replaced, which starts with the quote.
        filter_text: spot.quote.map(|quote| format!("{quote}{}", term.name)),
        text_edit: Some(TextEdit::new(document.range(spot.span), spot.write(term)).into()),
        ..CompletionItem::default()
    }
}
