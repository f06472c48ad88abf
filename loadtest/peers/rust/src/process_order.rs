//! Reserves an order's items at the warehouse, one gRPC call after another.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use axum::extract::{Request, State};
use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::time::{Instant, timeout_at};
use tonic::transport::{Channel, Endpoint};
use uuid::Uuid;

use self::proto::ReserveRequest;
use self::proto::warehouse_client::WarehouseClient;
use crate::StartupError;
use crate::decimal::{self, PRICE_RULE, Price};
use crate::json::{self, Integer, Json, Object};
use crate::problem::{Problem, Result};

mod proto {
    tonic::include_proto!("storefront.warehouse");
}

const TIMEOUT: Duration = Duration::from_millis(1500);
const MAX_ITEM_COUNT: usize = 500;

#[derive(Deserialize)]
struct Order {
    /// Deserialized only to reject a value that is not a string.
    #[serde(rename = "customer_id")]
    _customer_id: Option<String>,
    items: Option<Vec<Option<Object<RequestItem>>>>,
}

#[derive(Deserialize)]
struct RequestItem {
    item_id: Option<String>,
    sku: Option<String>,
    quantity: Option<Integer>,
    unit_price: Option<Price>,
}

struct Item<'a> {
    id: &'a str,
    sku: &'a str,
    quantity: i64,
    total_micros: u128,
}

#[derive(Serialize)]
struct OrderResponse<'a> {
    order_id: &'a str,
    status: &'static str,
    total_amount: Box<RawValue>,
    processed_at: String,
    confirmed_items: Vec<ItemResult<'a>>,
}

#[derive(Serialize)]
struct ItemResult<'a> {
    item_id: &'a str,
    sku: &'a str,
    available_qty: i64,
    reserved: bool,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'static str>,
}

#[derive(Clone)]
pub struct Warehouse(WarehouseClient<Channel>);

impl Warehouse {
    pub fn new(address: &str) -> std::result::Result<Self, StartupError> {
        let endpoint =
            Endpoint::from_shared(format!("http://{address}")).map_err(|_| "INVENTORY_URL must be host:port")?;
        Ok(Self(WarehouseClient::new(endpoint.connect_lazy())))
    }

    /// `None` once the deadline has passed.
    async fn reserve<'a>(&mut self, order_id: &str, item: &Item<'a>, deadline: Instant) -> Option<ItemResult<'a>> {
        let mut request = tonic::Request::new(ReserveRequest {
            order_id: order_id.into(),
            item_id: item.id.into(),
            sku: item.sku.into(),
            quantity: item.quantity,
        });
        request.set_timeout(deadline.checked_duration_since(Instant::now())?);
        let (available_qty, reserved, status, error) = match timeout_at(deadline, self.0.reserve(request)).await.ok()? {
            Ok(response) => {
                let response = response.into_inner();
                (
                    response.available_qty,
                    response.reserved,
                    if response.reserved { "CONFIRMED" } else { "OUT_OF_STOCK" },
                    None,
                )
            }
            Err(error) if error.code() == tonic::Code::DeadlineExceeded || Instant::now() >= deadline => {
                return None;
            }
            Err(_) => (0, false, "PROCESSING_ERROR", Some("warehouse unavailable")),
        };
        Some(ItemResult { item_id: item.id, sku: item.sku, available_qty, reserved, status, error })
    }
}

pub async fn process_order(State(mut warehouse): State<Warehouse>, request: Request) -> Result<Json> {
    let (head, body) = request.into_parts();
    let order: Order = json::parse_object(&json::read_body(body, json::MAX_BODY_BYTES).await?)?;
    let items = validate_items(order.items.as_deref().unwrap_or_default())?;
    let order_id = &resolve_order_id(&head.headers);

    let deadline = Instant::now() + TIMEOUT;
    let mut status = "CONFIRMED";
    let mut confirmed_items = Vec::with_capacity(items.len());
    for item in &items {
        let Some(item_result) = warehouse.reserve(order_id, item, deadline).await else {
            status = "TIMED_OUT";
            break;
        };
        if !item_result.reserved {
            status = "PARTIALLY_CONFIRMED";
        }
        confirmed_items.push(item_result);
    }

    let cents = decimal::sum_cents(items.iter().map(|item| item.total_micros));
    let total_amount = RawValue::from_string(format!("{}.{:02}", cents / 100, cents % 100)).expect("a JSON number");
    let processed_at = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
    Ok(Json::encode(&OrderResponse { order_id, status, total_amount, processed_at, confirmed_items }))
}

fn resolve_order_id(headers: &HeaderMap) -> String {
    let request_id = headers.get("x-request-id").and_then(|id| id.to_str().ok());
    request_id
        .filter(|id| (1..=128).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_graphic()))
        .map_or_else(|| Uuid::new_v4().to_string(), String::from)
}

fn validate_items(request_items: &[Option<Object<RequestItem>>]) -> Result<Vec<Item<'_>>> {
    if !(1..=MAX_ITEM_COUNT).contains(&request_items.len()) {
        return Err(Problem::bad_request("invalid_order", format!("items must contain 1 to {MAX_ITEM_COUNT} entries")));
    }
    let mut ids = HashSet::with_capacity(request_items.len());
    let mut items = Vec::with_capacity(request_items.len());
    for (index, item) in request_items.iter().enumerate() {
        let invalid = |rule: &str| Problem::bad_request("invalid_order", format!("item {index} {rule}"));
        let Some(Object(RequestItem {
            item_id: Some(id),
            sku: Some(sku),
            quantity: Some(Integer(quantity @ 1..)),
            unit_price,
        })) = item
        else {
            return Err(invalid("requires an item_id, a sku and a positive quantity"));
        };
        if id.is_empty() || sku.is_empty() || !ids.insert(id) {
            return Err(invalid("has an empty sku, or an empty or repeated item_id"));
        }
        let Price(Some(micros)) = unit_price.as_ref().unwrap_or(&Price(Some(0))) else {
            return Err(invalid(&format!("requires a unit_price of {PRICE_RULE}")));
        };
        let total_micros = u128::from(quantity.unsigned_abs()) * u128::from(*micros);
        items.push(Item { id, sku, quantity: *quantity, total_micros });
    }
    Ok(items)
}
