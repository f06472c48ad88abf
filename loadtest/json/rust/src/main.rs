//! Times serde_json parsing and summing an array of orders, with prices as floats.
//!
//! Usage: cargo run --release -- PAYLOAD_FILE EXPECTED_CENTS SECONDS

mod allocations;

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Order {
    qty: u64,
    unit_price: f64,
}

// Both validate UTF-8 once, inside the timed operation, which is faster than from_slice validating each key.
fn sum_typed(payload: &[u8]) -> Result<f64> {
    let orders: Vec<Order> = serde_json::from_str(str::from_utf8(payload)?)?;
    Ok(orders.iter().map(|order| order.qty as f64 * order.unit_price).sum())
}

fn sum_untyped(payload: &[u8]) -> Result<f64> {
    let orders: Value = serde_json::from_str(str::from_utf8(payload)?)?;
    let amount = |order: &Value| Some(order["qty"].as_f64()? * order["unit_price"].as_f64()?);
    let revenue = orders.as_array().and_then(|orders| orders.iter().map(amount).sum());
    revenue.ok_or_else(|| "the payload is not an array of orders".into())
}

fn main() -> Result<()> {
    let [_, file, expected, seconds] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: cargo run --release -- PAYLOAD_FILE EXPECTED_CENTS SECONDS".into());
    };
    let payload = std::fs::read(file)?;
    let expected = expected.parse()?;
    let duration = Duration::try_from_secs_f64(seconds.parse()?)?;
    measure_parser("Rust, typed serde", duration, || check_sum(sum_typed(black_box(&payload))?, expected))?;
    measure_parser("Rust, serde Value", duration, || check_sum(sum_untyped(black_box(&payload))?, expected))
}

fn check_sum(revenue: f64, expected_cents: i64) -> Result<()> {
    match (revenue * 100.0).round() as i64 {
        cents if cents == expected_cents => Ok(()),
        cents => Err(format!("the sum is {cents} cents; expected {expected_cents}").into()),
    }
}

fn measure_parser(name: &str, duration: Duration, operation: impl Fn() -> Result<()>) -> Result<()> {
    time_iterations(&operation, duration / 4)?;
    let mut durations = time_iterations(&operation, duration)?;
    let (result, bytes_allocated) = allocations::count_bytes(&operation);
    result?;

    durations.sort_unstable();
    let micros = |percentile: usize| durations[durations.len() * percentile / 100].as_nanos() as f64 / 1e3;
    let metrics = json!({
        "name": name,
        "p50_us": micros(50),
        "p95_us": micros(95),
        "per_second": durations.len() as f64 / durations.iter().sum::<Duration>().as_secs_f64(),
        "bytes_allocated": bytes_allocated,
    });
    println!("{metrics}");
    Ok(())
}

/// Repeats `operation` for `duration`, at least once.
fn time_iterations(operation: impl Fn() -> Result<()>, duration: Duration) -> Result<Vec<Duration>> {
    let mut durations = Vec::new();
    let mut total_duration = Duration::ZERO;
    while durations.is_empty() || total_duration < duration {
        let started = Instant::now();
        operation()?;
        let elapsed = started.elapsed();
        durations.push(elapsed);
        total_duration += elapsed;
    }
    Ok(durations)
}
