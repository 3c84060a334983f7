//! Keeping other sites out. Any page that the user visits can send requests to loopback, and can read the
//! answers if it makes its own name resolve there. The first has a foreign Origin, and the second a foreign Host.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::failure::Failure;

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub(crate) async fn admit(request: Request, next: Next) -> Response {
    let mut response = match refusal(request.headers()) {
        Some(text) => {
            Failure::new(StatusCode::FORBIDDEN, text, "open the address that grundy printed").into_response()
        }
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn refusal(headers: &HeaderMap) -> Option<&'static str> {
    let hosts: Vec<_> = headers.get_all(header::HOST).iter().map(HeaderValue::to_str).collect();
    let host = match hosts[..] {
        [Ok(host)] if is_loopback(host) => host,
        _ => return Some("the Host of the request is not this machine"),
    };
    let own = format!("http://{host}");
    let is_foreign = |origin: &HeaderValue| !origin.as_bytes().eq_ignore_ascii_case(own.as_bytes());
    headers
        .get_all(header::ORIGIN)
        .iter()
        .any(is_foreign)
        .then_some("the Origin of the request is another site")
}

/// Any port will do, since a tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let is_named = |it: Authority| ["127.0.0.1", "localhost", "[::1]"].contains(&&*it.host().to_lowercase());
    !host.contains('@') && host.parse().is_ok_and(is_named)
}
