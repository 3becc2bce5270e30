//! This module has the filters that only the site's templates have.

use minijinja::{Error, Value};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::addresses::slug;
use crate::base::Markup;
use crate::index::Index;
use crate::render::{Renderer, prose};

/// Scores stand in at most this many columns, in a narrow stat block and in a wide one.
const MOST_COLUMNS: [usize; 2] = [3, 6];
const OUTSIDE_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub(super) fn add(renderer: &mut Renderer) {
    let environment = &mut renderer.environment;
    environment.add_filter("slug", |name: &str| Value::from_safe_string(slug(name)));
    environment.add_filter("columns", |scores: &Value| {
        let [narrow, wide] = MOST_COLUMNS.map(|most| columns(scores.len().unwrap_or(0), most));
        Value::from_safe_string(format!("--narrow:{narrow};--wide:{wide}"))
    });
    environment.add_filter("component", |text: &str| {
        utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
    });
    environment
        .add_filter("path", |path: &str| utf8_percent_encode(path, OUTSIDE_PATHS).to_string());
    let index = renderer.index.clone();
    environment.add_filter("terms", move |keywords: &Value, reference: &str| {
        terms(keywords, reference, &index).map(Value::from_safe_string)
    });
}

/// Returns the fewest columns that hold `count` scores in as few rows as `most` columns would.
fn columns(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most).max(1)).max(1)
}

/// Renders keywords that explain themselves, and link to the page at `reference`.
/// A page has many, so this is a filter rather than a macro, which costs far more to call.
fn terms(keywords: &Value, reference: &str, index: &Index) -> Result<String, Error> {
    let mut html = String::new();
    for keyword in keywords.try_iter()? {
        let (label, name, text) =
            (keyword.get_attr("label")?, keyword.get_attr("name")?, keyword.get_attr("text")?);
        let label = label.as_str().unwrap_or_default();
        if !html.is_empty() {
            html.push_str(", ");
        }
        let Some(text) = text.as_str() else {
            Markup::Html.push(&mut html, label);
            continue;
        };
        html.push_str(if keyword.get_attr("effect")?.is_true() {
            r#"<a class="term effect" href=""#
        } else {
            r#"<a class="term" href=""#
        });
        Markup::Html.push(&mut html, reference);
        html.extend(["#keyword-", &slug(name.as_str().unwrap_or_default()), r#"" title=""#]);
        Markup::Html.push(&mut html, &prose::plain(text, &index.targets));
        html.push_str(r#"">"#);
        Markup::Html.push(&mut html, label);
        html.push_str("</a>");
    }
    Ok(html)
}

#[cfg(test)]
mod tests {
    #[test]
    fn rows_of_scores_come_out_even() {
        assert_eq!([0, 3, 6, 7, 12, 15].map(|count| super::columns(count, 6)), [1, 3, 6, 4, 6, 5]);
    }
}
