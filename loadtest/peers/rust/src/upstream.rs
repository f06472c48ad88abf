//! The search vendor and tax service, over keep-alive HTTP/1.1 connections.

use std::borrow::Cow;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{Request, StatusCode, Uri, header};
use http_body_util::{BodyExt, Full};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use serde::{Deserialize, Serialize};

use crate::StartupError;
use crate::problem::{Problem, Result};

const TIMEOUT: Duration = Duration::from_millis(1500);

pub struct Upstream {
    client: Client<HttpConnector, Full<Bytes>>,
    search_url: String,
    tax_url: Uri,
}

/// Read as the vendor's hit and written as the API's result.
#[derive(Deserialize, Serialize)]
pub struct Hit<'a> {
    id: i64,
    #[serde(borrow)]
    sku: Cow<'a, str>,
    #[serde(borrow, rename(deserialize = "title"))]
    name: Cow<'a, str>,
    price_cents: i64,
}

/// A search response body, retained so that its hits can borrow from it.
pub struct SearchResponse(Bytes);

impl SearchResponse {
    pub fn parse_hits(&self) -> Result<Vec<Hit<'_>>> {
        #[derive(Deserialize)]
        struct SearchBody<'a> {
            #[serde(borrow)]
            hits: Vec<Hit<'a>>,
        }
        parse_json::<SearchBody>(&self.0).map(|response| response.hits)
    }
}

impl Upstream {
    pub fn new(url: &str) -> std::result::Result<Self, StartupError> {
        let url = url.trim_end_matches('/');
        let tax_url = format!("{url}/tax").parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("http"));
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        Ok(Self {
            client: Client::builder(TokioExecutor::new()).pool_timer(TokioTimer::new()).build(connector),
            search_url: format!("{url}/search?q="),
            tax_url: tax_url.ok_or("UPSTREAM_URL must be http://host:port")?,
        })
    }

    pub async fn search(&self, query: &str) -> Result<SearchResponse> {
        let mut url = self.search_url.clone();
        url.extend(form_urlencoded::byte_serialize(query.as_bytes()));
        match self.send(Request::get(url).body(Full::default()).map_err(map_upstream_error)?).await? {
            (StatusCode::OK, body) => Ok(SearchResponse(body)),
            (status, _) => Err(map_upstream_error(status)),
        }
    }

    pub async fn calculate_tax(&self, subtotal_cents: i64, region: &str) -> Result<i64> {
        #[derive(Serialize)]
        struct TaxRequest<'a> {
            subtotal_cents: i64,
            region: &'a str,
        }
        #[derive(Deserialize)]
        struct TaxResponse {
            tax_cents: i64,
        }
        let request_body = serde_json::to_vec(&TaxRequest { subtotal_cents, region }).map_err(map_upstream_error)?;
        let request = Request::post(&self.tax_url).header(header::CONTENT_TYPE, "application/json");
        match self.send(request.body(request_body.into()).map_err(map_upstream_error)?).await? {
            (StatusCode::OK, body) => parse_json::<TaxResponse>(&body).map(|response| response.tax_cents),
            (StatusCode::UNPROCESSABLE_ENTITY, _) => {
                Err(Problem::bad_request("bad_region", format!("no tax rate exists for region {region:?}")))
            }
            (status, _) => Err(map_upstream_error(status)),
        }
    }

    async fn send(&self, request: Request<Full<Bytes>>) -> Result<(StatusCode, Bytes)> {
        let exchange = async {
            let (head, body) = self.client.request(request).await.map_err(map_upstream_error)?.into_parts();
            Ok((head.status, body.collect().await.map_err(map_upstream_error)?.to_bytes()))
        };
        tokio::time::timeout(TIMEOUT, exchange).await.map_err(|_| {
            Problem::new(StatusCode::GATEWAY_TIMEOUT, "upstream_timeout", "the upstream request timed out")
        })?
    }
}

fn parse_json<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T> {
    serde_json::from_str(str::from_utf8(body).map_err(map_upstream_error)?).map_err(map_upstream_error)
}

fn map_upstream_error<Cause>(_: Cause) -> Problem {
    Problem::new(StatusCode::BAD_GATEWAY, "upstream_failed", "the upstream request failed or its response is invalid")
}
