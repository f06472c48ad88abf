//! The search and home page handlers.

use std::borrow::Cow;

use axum::extract::State;
use axum::http::Uri;
use serde::Serialize;

use crate::json::Json;
use crate::problem::{Problem, Result};
use crate::store::Product;
use crate::upstream::Hit;
use crate::{App, params};

#[derive(Serialize)]
struct Results<'a> {
    query: &'a str,
    results: Vec<Hit<'a>>,
}

#[derive(Serialize)]
struct Home<'a> {
    featured: Vec<Hit<'a>>,
    top_products: Vec<Product<'a>>,
    banner: Cow<'a, str>,
}

pub async fn search_products(State(app): State<&'static App>, uri: Uri) -> Result<Json> {
    let raw_query = params::get_query_parameter(&uri, "q").unwrap_or_default();
    let query = raw_query.trim_matches(|character| matches!(character, ' ' | '\t'..='\r'));
    if !(1..=200).contains(&query.chars().count()) || params::has_control_character(query) {
        return Err(Problem::bad_request("bad_query", "q must be 1 to 200 characters with no control character"));
    }
    let response = app.upstream.search(query).await?;
    Ok(Json::encode(&Results { query, results: response.parse_hits()? }))
}

pub async fn get_home(State(app): State<&'static App>) -> Result<Json> {
    let load_banner = async { app.store.read_banner().await.map(String::into_bytes) };
    let (featured, popular, banner) = tokio::try_join!(
        app.upstream.search("featured"),
        app.store.find_most_popular(),
        app.cache.get_or_load(app.cache.build_key("banner"), load_banner),
    )?;
    Ok(Json::encode(&Home {
        featured: featured.parse_hits()?,
        top_products: popular.iter().collect(),
        banner: String::from_utf8_lossy(&banner),
    }))
}
