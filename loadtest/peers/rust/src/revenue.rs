//! Sums a JSON array of orders as it is parsed, so the first error in the document is reported.

use std::fmt;

use axum::body::Body;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::decimal::{self, PRICE_RULE, Price};
use crate::json::{self, Integer, Json};
use crate::problem::{Problem, Result};

const MAX_BODY_BYTES: usize = 32 << 20;
const BLOCKING_THRESHOLD_BYTES: usize = 256 << 10;
const TOTAL_MICROS_UPPER_BOUND: u128 = decimal::min_micros_exceeding((1 << 53) - 1);

#[derive(Serialize)]
struct Report {
    orders: u64,
    revenue_cents: u128,
}

pub async fn report_revenue(body: Body) -> Result<Json> {
    let body = json::read_body(body, MAX_BODY_BYTES).await?;
    let report = if body.len() < BLOCKING_THRESHOLD_BYTES {
        sum_orders(&body)
    } else {
        tokio::task::block_in_place(|| sum_orders(&body))
    }?;
    Ok(Json::encode(&report))
}

fn sum_orders(body: &[u8]) -> Result<Report> {
    let mut accumulator = Accumulator::default();
    let mut parser = serde_json::Deserializer::from_str(json::decode_utf8(body)?);
    match parser.deserialize_seq(OrderListVisitor(&mut accumulator)).and_then(|()| parser.end()) {
        Ok(()) => Ok(Report { orders: accumulator.orders, revenue_cents: decimal::round_to_cents(accumulator.micros) }),
        Err(error) => Err(accumulator.validation_error.unwrap_or_else(|| Problem::bad_json(error))),
    }
}

#[derive(Default)]
struct Accumulator {
    orders: u64,
    micros: u128,
    validation_error: Option<Problem>,
}

impl Accumulator {
    /// Stops the parser. Serde's errors carry only text, so the problem is stored in `validation_error`.
    #[cold]
    fn reject<E: Error>(&mut self, rule: &str) -> E {
        self.validation_error = Some(Problem::bad_request("invalid_order", format!("order {}: {rule}", self.orders)));
        E::custom(rule)
    }
}

struct OrderListVisitor<'a>(&'a mut Accumulator);

impl<'de> Visitor<'de> for OrderListVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array of orders")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut orders: A) -> std::result::Result<(), A::Error> {
        while orders.next_element_seed(OrderVisitor(self.0))?.is_some() {}
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    Qty,
    UnitPrice,
    #[serde(other)]
    Other,
}

struct OrderVisitor<'a>(&'a mut Accumulator);

impl<'de> DeserializeSeed<'de> for OrderVisitor<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for OrderVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an order")
    }

    fn visit_unit<E: Error>(self) -> std::result::Result<(), E> {
        Err(self.0.reject("expected an object, not null"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> std::result::Result<(), A::Error> {
        let accumulator = self.0;
        let (mut qty, mut price) = (None, None);
        while let Some(field) = fields.next_key()? {
            match field {
                Field::Qty => match fields.next_value()? {
                    Some(Integer(quantity @ 0..)) => qty = Some(quantity.unsigned_abs()),
                    _ => return Err(accumulator.reject("qty must be 0 or more")),
                },
                Field::UnitPrice => match fields.next_value()? {
                    Some(Price(Some(micros))) => price = Some(micros),
                    _ => return Err(accumulator.reject(&format!("unit_price must be {PRICE_RULE}"))),
                },
                Field::Other => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        let Some((qty, price)) = qty.zip(price) else {
            return Err(accumulator.reject("qty and unit_price are required"));
        };
        accumulator.micros += u128::from(qty) * u128::from(price);
        if accumulator.micros >= TOTAL_MICROS_UPPER_BOUND {
            return Err(accumulator.reject("the sum exceeds 2^53-1 cents"));
        }
        accumulator.orders += 1;
        Ok(())
    }
}
