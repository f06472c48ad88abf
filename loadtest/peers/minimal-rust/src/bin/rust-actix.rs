//! A minimal server on Actix Web.

use std::process::ExitCode;

use actix_web::http::StatusCode;
use actix_web::http::header::{ALLOW, CONTENT_TYPE, HeaderValue};
use actix_web::{App, HttpResponse, HttpServer, rt, web};
use storefront_minimal::{
    HEALTH_BODY, JSON_TYPE, LISTEN_BACKLOG, METHOD_NOT_ALLOWED_BODY, NOT_FOUND_BODY, PROBLEM_TYPE, run_server,
};

fn main() -> ExitCode {
    run_server(|address, worker_count| {
        let server = HttpServer::new(|| App::new().configure(configure_routes))
            .workers(worker_count)
            .backlog(LISTEN_BACKLOG)
            // The default of 5 s would close a load generator's idle connections, which the other targets keep open.
            .keep_alive(actix_web::http::KeepAlive::Os)
            .shutdown_timeout(1);
        rt::System::new().block_on(async { server.bind(address)?.run().await })
    })
}

fn configure_routes(config: &mut web::ServiceConfig) {
    // One resource for each path: a resource with several paths is matched by a regular expression.
    for path in ["/health", "/ready"] {
        config.service(web::resource(path).get(get_health).head(get_health).default_service(web::to(reject_method)));
    }
    config.default_service(web::to(reject_path));
}

async fn get_health() -> HttpResponse<&'static str> {
    build_response(StatusCode::OK, const { HeaderValue::from_static(JSON_TYPE) }, HEALTH_BODY)
}

async fn reject_path() -> HttpResponse<&'static str> {
    build_response(StatusCode::NOT_FOUND, HeaderValue::from_static(PROBLEM_TYPE), NOT_FOUND_BODY)
}

async fn reject_method() -> HttpResponse<&'static str> {
    let mut response =
        build_response(StatusCode::METHOD_NOT_ALLOWED, HeaderValue::from_static(PROBLEM_TYPE), METHOD_NOT_ALLOWED_BODY);
    response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
    response
}

fn build_response(status: StatusCode, content_type: HeaderValue, body: &'static str) -> HttpResponse<&'static str> {
    let mut response = HttpResponse::with_body(status, body);
    response.headers_mut().insert(CONTENT_TYPE, content_type);
    response
}
