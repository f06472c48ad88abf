//! Exact money: prices in millionths, and sums that are rounded once.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

pub const PRICE_RULE: &str = "0 or more, with at most 12 integer digits and 6 fraction digits";
const MICROS_PER_CENT: u128 = 10_000;
const MICROS_UPPER_BOUND: u64 = 10_u64.pow(18);

/// Any JSON number, with its value in millionths if it satisfies [`PRICE_RULE`].
pub struct Price(pub Option<u64>);

impl<'de> Deserialize<'de> for Price {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match <&RawValue>::deserialize(deserializer)?.get().as_bytes() {
            [b'-', magnitude @ ..] => Ok(Self(parse_micros(magnitude).filter(|&micros| micros == 0))),
            literal @ [b'0'..=b'9', ..] => Ok(Self(parse_micros(literal))),
            _ => Err(D::Error::custom("expected a number")),
        }
    }
}

/// Scales an unsigned number that serde_json has already validated.
fn parse_micros(literal: &[u8]) -> Option<u64> {
    let (mut digits, mut pending_zero_count, mut shift, mut in_fraction) = (0_u64, 0, 6_i64, false);
    for (index, &byte) in literal.iter().enumerate() {
        match byte {
            b'.' => in_fraction = true,
            b'e' | b'E' if digits == 0 => break,
            b'e' | b'E' => {
                shift += i64::from(str::from_utf8(&literal[index + 1..]).ok()?.parse::<i32>().ok()?);
                break;
            }
            _ => {
                shift -= i64::from(in_fraction);
                // Zeros are deferred until a nonzero digit follows, so that trailing zeros cannot overflow.
                if byte == b'0' {
                    pending_zero_count += u32::from(digits != 0);
                } else {
                    let scaled = digits.checked_mul(10_u64.checked_pow(pending_zero_count + 1)?)?;
                    digits = scaled.checked_add(u64::from(byte - b'0'))?;
                    pending_zero_count = 0;
                }
            }
        }
    }
    if digits == 0 {
        return Some(0);
    }
    let shift = u32::try_from(shift + i64::from(pending_zero_count)).ok()?;
    digits.checked_mul(10_u64.checked_pow(shift)?).filter(|&micros| micros < MICROS_UPPER_BOUND)
}

/// Rounds half up.
pub const fn round_to_cents(micros: u128) -> u128 {
    (micros + MICROS_PER_CENT / 2) / MICROS_PER_CENT
}

/// The rounded sum of amounts in millionths, whose total may exceed 128 bits.
pub fn sum_cents(amounts: impl Iterator<Item = u128>) -> u128 {
    let (cents, remainder) = amounts.fold((0, 0), |(cents, remainder), micros| {
        (cents + micros / MICROS_PER_CENT, remainder + micros % MICROS_PER_CENT)
    });
    cents + round_to_cents(remainder)
}

/// The minimum amount in millionths that rounds to more than `cents`.
pub const fn min_micros_exceeding(cents: u128) -> u128 {
    cents * MICROS_PER_CENT + MICROS_PER_CENT / 2
}
