//! Values from a path or query string.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use axum::http::Uri;

/// A query parameter, where an empty one counts as absent.
pub fn get_query_parameter<'a>(uri: &'a Uri, name: &str) -> Option<Cow<'a, str>> {
    let (_, value) = form_urlencoded::parse(uri.query()?.as_bytes()).find(|(key, _)| key == name)?;
    (!value.is_empty()).then_some(value)
}

/// A number of ASCII digits only, within `range`.
pub fn parse_integer(text: &str, range: RangeInclusive<i64>) -> Option<i64> {
    text.parse().ok().filter(|number| range.contains(number) && text.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn has_control_character(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_control())
}
