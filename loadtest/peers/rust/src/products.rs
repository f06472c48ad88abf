//! The product detail and product list handlers.

use std::ops::RangeInclusive;

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use percent_encoding::percent_decode_str;
use serde::Serialize;

use crate::json::Json;
use crate::problem::{Problem, Result};
use crate::store::Product;
use crate::{App, params};

#[derive(Serialize)]
struct Page<'a> {
    products: Vec<Product<'a>>,
    next_cursor: Option<String>,
}

pub async fn get_product(State(app): State<&'static App>, uri: Uri) -> Result<Json> {
    let text = percent_decode_str(uri.path().trim_start_matches("/products/")).decode_utf8_lossy();
    let id = params::parse_integer(&text, 1..=i64::MAX)
        .ok_or_else(|| Problem::bad_request("bad_id", format!("id {text:?} is not an integer from 1 to 2^63-1")))?;
    let load = async {
        let rows = app.store.find_product(id).await?;
        let product = rows.iter().next().ok_or_else(|| {
            Problem::new(StatusCode::NOT_FOUND, "product_not_found", format!("product {id} does not exist"))
        })?;
        Ok(Json::encode(&product).0.into())
    };
    let key = app.cache.build_key(format_args!("product:{id}"));
    Ok(Json(app.cache.get_or_load(key, load).await?.into()))
}

pub async fn list_products(State(app): State<&'static App>, uri: Uri) -> Result<Json> {
    let limit = parse_integer_parameter(&uri, "limit", 1..=100, 20)?;
    let after_id = parse_integer_parameter(&uri, "cursor", 0..=i64::MAX, 0)?;
    let category = params::get_query_parameter(&uri, "category");
    if category.as_deref().is_some_and(params::has_control_character) {
        return Err(Problem::bad_request("bad_query", "category has a control character"));
    }
    // Fetch limit + 1 rows to detect whether a next page exists.
    let rows = app.store.list_products(category.as_deref(), after_id, limit + 1).await?;
    let products: Vec<_> = rows.iter().take(limit as usize).collect();
    let next_cursor = products.last().filter(|_| rows.iter().len() > products.len()).map(|last| last.id.to_string());
    Ok(Json::encode(&Page { products, next_cursor }))
}

fn parse_integer_parameter(uri: &Uri, name: &str, range: RangeInclusive<i64>, default: i64) -> Result<i64> {
    let Some(text) = params::get_query_parameter(uri, name) else { return Ok(default) };
    params::parse_integer(&text, range.clone()).ok_or_else(|| {
        let (min, max) = range.into_inner();
        Problem::bad_request("bad_query", format!("{name} {text:?} is not an integer from {min} to {max}"))
    })
}
