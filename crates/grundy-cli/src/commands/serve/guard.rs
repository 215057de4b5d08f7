//! Keeps the pages of other sites from using the server.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::routes::refusal;

const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";

pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match objection(request.method(), request.headers(), port) {
        Some(message) => refusal(StatusCode::FORBIDDEN, "input", message),
        None => next.run(request).await,
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(method: &Method, headers: &HeaderMap, port: u16) -> Option<&'static str> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    // Another name that leads here is another site's, and would give it the answers.
    if !matches!(name, "127.0.0.1" | "localhost") || named_port != port.to_string() {
        return Some("the Host is not this server's");
    }
    if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Some("the Origin is not this server's");
    }
    let is_json =
        text(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("application/json"));
    (method == Method::POST && !is_json).then_some("the Content-Type must be application/json")
}
