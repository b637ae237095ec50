//! Keeping other web sites and other users of this computer away from the user's files.

use std::io;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::failure::{Failure, Reply};

/// The most bytes in a request's body. An edit is a few hundred.
pub const LARGEST_REQUEST: usize = 1 << 20;

/// The page loads nothing from another host, runs no inline script, and cannot be framed.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const RESPONSE_HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// What a request must know to be answered.
#[derive(Clone)]
pub struct Guard {
    port: u16,
    token: Arc<str>,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let token = hex::encode(secret).into();
        Ok(Self { port, token })
    }

    /// The token is in the fragment, which browsers send to no server.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/#token={}", self.port, self.token)
    }

    /// Any other name may be a site that has pointed its DNS record at this computer.
    fn is_own_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
    }

    /// Takes as long for a near miss as for a far one.
    fn is_token(&self, guess: &str) -> bool {
        let pairs = guess.bytes().zip(self.token.bytes());
        guess.len() == self.token.len() && pairs.fold(0, |sum, (a, b)| sum | (a ^ b)) == 0
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    Some(headers.get(name)?.to_str().unwrap_or_default())
}

/// Guards everything: the request names this server, and comes from no other site's page.
pub async fn require_own_origin(
    State(guard): State<Guard>,
    request: Request,
    next: Next,
) -> Reply<Response> {
    let host = text(request.headers(), header::HOST).filter(|host| guard.is_own_host(host));
    let host = host.ok_or_else(|| Failure::forbidden("the studio answers only at 127.0.0.1"))?;
    let origin = text(request.headers(), header::ORIGIN);
    if origin.is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err(Failure::forbidden("the studio answers only its own page"));
    }
    let mut response = next.run(request).await;
    for (name, value) in RESPONSE_HEADERS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    Ok(response)
}

/// Guards all but the static page.
pub async fn require_token(
    State(guard): State<Guard>,
    request: Request,
    next: Next,
) -> Reply<Response> {
    let token = text(request.headers(), header::AUTHORIZATION);
    let token = token.and_then(|value| value.strip_prefix("Bearer "));
    if !token.is_some_and(|token| guard.is_token(token)) {
        let remedy = "open the whole address that `levelwright view` printed, with its token";
        return Err(Failure::new(StatusCode::UNAUTHORIZED, remedy));
    }
    Ok(next.run(request).await)
}
