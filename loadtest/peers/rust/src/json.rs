//! JSON request and response bodies, with the same type validation as the Java service.

use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::problem::{Problem, Result};

pub const MAX_BODY_BYTES: usize = 1 << 20;
const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);

/// A response body that is already encoded.
pub struct Json(pub Bytes);

impl Json {
    pub fn encode(value: &impl Serialize) -> Self {
        let mut encoded = Vec::with_capacity(4096);
        serde_json::to_writer(&mut encoded, value).expect("responses have only string keys");
        Self(encoded.into())
    }
}

impl IntoResponse for Json {
    fn into_response(self) -> Response {
        let mut response = Response::new(Body::from(self.0));
        response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        response
    }
}

pub async fn read_body(mut body: Body, limit: usize) -> Result<Bytes> {
    if body.size_hint().lower() <= limit as u64 {
        match Limited::new(&mut body, limit).collect().await {
            Ok(collected) => return Ok(collected.to_bytes()),
            Err(error) if !error.is::<LengthLimitError>() => return Err(Problem::bad_json("the body is truncated")),
            Err(_) => {}
        }
    }
    // Drain the body: closing now would reset the connection before the client reads the 413 response.
    tokio::spawn(tokio::time::timeout(DRAIN_TIMEOUT, async move { while let Some(Ok(_)) = body.frame().await {} }));
    Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", format!("the body exceeds {limit} bytes")))
}

/// Validates UTF-8 once, which is faster than serde validating each string.
pub fn decode_utf8(body: &[u8]) -> Result<&str> {
    str::from_utf8(body).map_err(Problem::bad_json)
}

pub fn parse_object<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T> {
    serde_json::from_str(decode_utf8(body)?).map(|Object(value)| value).map_err(Problem::bad_json)
}

/// A struct that must be written as an object; serde alone would also accept an array of its fields.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> std::result::Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_map(Fields(PhantomData)).map(Object)
    }
}

/// A 64-bit integer. Unlike `i64` it accepts `-0`, which serde_json reads as a float.
pub struct Integer(pub i64);

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let literal = <&RawValue>::deserialize(deserializer)?.get();
        literal.parse().map(Integer).map_err(|_| D::Error::custom("expected a 64-bit integer"))
    }
}
