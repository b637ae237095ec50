//! Errors as HTTP.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use levelwright::api::{Error, ErrorKind};
use serde::Serialize;

/// What a route gives back.
pub type Reply<T> = Result<T, Failure>;

/// A request that was not carried out. It is sent as `{"error": ...}`.
#[derive(Debug, Serialize)]
pub struct Failure {
    #[serde(skip)]
    status: StatusCode,
    error: Error,
}

impl Failure {
    /// A failure of the server's own, before any request reaches the project.
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        let error = Error::refused(message);
        Self { status, error }
    }

    /// The request is not the page's to make.
    pub fn forbidden(message: impl Display) -> Self {
        Error::new(ErrorKind::Forbidden, message).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind {
            ErrorKind::Malformed => StatusCode::BAD_REQUEST,
            ErrorKind::Forbidden => StatusCode::FORBIDDEN,
            ErrorKind::Gone => StatusCode::GONE,
            ErrorKind::Refused | ErrorKind::NewErrors { .. } => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { status, error }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
