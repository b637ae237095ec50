//! Errors as the page receives them.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

/// What a route gives back.
pub type Reply<T> = Result<T, Failure>;

/// A request that was not carried out. It is sent as `{"error": {"message", ...details}}`.
#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    body: Value,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        let body = json!({ "message": message.to_string() });
        Self { status, body }
    }

    /// The request is understood, but the files or the values do not allow it.
    pub fn refused(message: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    /// The request is not the page's to make.
    pub fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    /// Adds a detail for the page to act on, such as the place of a mistake in a query.
    pub fn with(mut self, name: &str, detail: Value) -> Self {
        self.body[name] = detail;
        self
    }

    pub fn to_json(&self) -> Value {
        json!({ "error": self.body })
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::refused(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(self.to_json())).into_response()
    }
}
