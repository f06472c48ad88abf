//! The route table.

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{Method, StatusCode};
use axum::routing::{get, post};

use crate::json::Json;
use crate::problem::{Problem, Result};
use crate::process_order::Warehouse;
use crate::{App, checkout, process_order, products, revenue, search};

pub fn build_router(app: &'static App, is_demo: bool, warehouse: Option<Warehouse>) -> Router {
    let mut router = Router::new()
        .route("/health", get(get_health))
        .route("/ready", get(get_readiness))
        .route("/products", get(products::list_products))
        .route("/products/{id}", get(products::get_product))
        .route("/search", get(search::search_products))
        .route("/home", get(search::get_home))
        .route("/cart/checkout", post(checkout::create_quote));
    if is_demo {
        router = router.route("/reports/revenue", post(revenue::report_revenue));
    }
    if let Some(warehouse) = warehouse {
        router = router.route("/v1/processorder", post(process_order::process_order).with_state(warehouse));
    }
    router.fallback(handle_not_found).method_not_allowed_fallback(handle_method_not_allowed).with_state(app)
}

async fn get_health() -> Json {
    Json(Bytes::from_static(br#"{"status":"ok"}"#))
}

async fn get_readiness(State(app): State<&'static App>) -> Result<Json> {
    app.store.ping().await?;
    Ok(get_health().await)
}

async fn handle_not_found() -> Problem {
    Problem::new(StatusCode::NOT_FOUND, "not_found", "no route matches the request path")
}

async fn handle_method_not_allowed(method: Method) -> Problem {
    Problem::new(
        StatusCode::METHOD_NOT_ALLOWED,
        "method_not_allowed",
        format!("method {method} is not allowed on this route"),
    )
}
