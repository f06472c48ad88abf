//! Quotes a cart: one price query, then one tax call.

use std::collections::HashMap;

use axum::body::Body;
use axum::extract::State;
use serde::{Deserialize, Serialize};

use crate::json::{self, Integer, Json, Object};
use crate::problem::{Problem, Result};
use crate::{App, params};

const MAX_ITEM_COUNT: usize = 500;
const MAX_QUANTITY: i64 = 10_000;

#[derive(Deserialize)]
struct Cart {
    items: Option<Vec<Option<Object<Item>>>>,
    region: Option<String>,
}

#[derive(Deserialize)]
struct Item {
    sku: Option<String>,
    qty: Option<Integer>,
}

#[derive(Serialize)]
struct Line<'a> {
    sku: &'a str,
    qty: i64,
    unit_price_cents: i64,
    line_total_cents: i64,
}

#[derive(Serialize)]
struct Quote<'a> {
    lines: Vec<Line<'a>>,
    subtotal_cents: i64,
    tax_cents: i64,
    total_cents: i64,
    currency: &'a str,
}

pub async fn create_quote(State(app): State<&'static App>, body: Body) -> Result<Json> {
    let cart: Cart = json::parse_object(&json::read_body(body, json::MAX_BODY_BYTES).await?)?;
    let mut lines = merge_lines(cart.items.as_deref().unwrap_or_default())?;

    let skus: Vec<_> = lines.iter().map(|line| line.sku).collect();
    let prices: HashMap<_, _> = app.store.find_prices(&skus).await?.into_iter().collect();
    let (mut subtotal_cents, mut taxable_cents) = (0, 0);
    for line in &mut lines {
        let price = prices
            .get(line.sku)
            .ok_or_else(|| Problem::bad_request("unknown_sku", format!("unknown sku {:?}", line.sku)))?;
        line.unit_price_cents = price.cents;
        line.line_total_cents = price.cents * line.qty;
        subtotal_cents += line.line_total_cents;
        if price.taxable {
            taxable_cents += line.line_total_cents;
        }
    }

    let tax_cents =
        app.upstream.calculate_tax(taxable_cents, cart.region.as_deref().unwrap_or(&app.default_region)).await?;
    let total_cents = subtotal_cents + tax_cents;
    Ok(Json::encode(&Quote { lines, subtotal_cents, tax_cents, total_cents, currency: &app.currency }))
}

/// Validates `items` and merges a repeated SKU into its first line.
fn merge_lines(items: &[Option<Object<Item>>]) -> Result<Vec<Line<'_>>> {
    if !(1..=MAX_ITEM_COUNT).contains(&items.len()) {
        return Err(Problem::bad_request("invalid_cart", format!("items must contain 1 to {MAX_ITEM_COUNT} entries")));
    }
    let mut lines = Vec::with_capacity(items.len());
    let mut positions = HashMap::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let invalid = |rule| Problem::bad_request("invalid_cart", format!("item {index} {rule}"));
        let Some(Object(Item { sku: Some(sku), qty: Some(Integer(qty @ 1..=MAX_QUANTITY)) })) = item else {
            return Err(invalid("requires a sku and a qty from 1 to 10000"));
        };
        if sku.is_empty() || params::has_control_character(sku) {
            return Err(invalid("has a sku that is empty or has a control character"));
        }
        let position = *positions.entry(sku).or_insert_with(|| {
            lines.push(Line { sku, qty: 0, unit_price_cents: 0, line_total_cents: 0 });
            lines.len() - 1
        });
        lines[position].qty += qty;
        if lines[position].qty > MAX_QUANTITY {
            return Err(invalid("raises the total qty of its sku above 10000"));
        }
    }
    Ok(lines)
}
