//! The static page. A release holds it in the binary; a debug build reads `web/` afresh.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::failure::{Failure, Reply};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Files;

pub async fn serve(uri: Uri) -> Reply<Response> {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let (Some(kind), Some(file)) = (media_type(path), Files::get(path)) else {
        return Err(Failure::new(StatusCode::NOT_FOUND, "there is no such page"));
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.data).into_response())
}

fn media_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}
