//! The two routes, and the reply to everything else.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use exact::Instance;
use serde_json::{Value, json};

use super::connection::TransferClock;
use super::queue::Queue;
use crate::terms;

const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_ITEMS: usize = 128;

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("the request line or a header is not valid HTTP/1.1")]
    NotHttp,
    #[error("the request line and headers are too large")]
    LongHead,
    #[error("the body could not be read")]
    Unreadable,
    #[error("the body is not JSON: {0}")]
    NotJson(#[from] serde_json::Error),
    #[error("the body must be an object with an `items` array")]
    NoItems,
    #[error("the body is over {MAX_BODY_BYTES} bytes")]
    LongBody,
    #[error("there are more than {MAX_ITEMS} items")]
    ManyItems,
    #[error("the outputs would be over {MAX_BODY_BYTES} bytes; send fewer items at a time")]
    LongReply,
    #[error("the queue is full; try again later")]
    Busy,
    #[error("no such path; there are GET /healthz and POST /run")]
    Path,
    #[error("wrong method; there are GET /healthz and POST /run")]
    Method,
}

impl Refusal {
    fn status(&self) -> StatusCode {
        match self {
            Self::NotHttp | Self::Unreadable | Self::NotJson(_) | Self::NoItems => {
                StatusCode::BAD_REQUEST
            }
            Self::LongHead => StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
            Self::LongBody | Self::ManyItems | Self::LongReply => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Self::Path => StatusCode::NOT_FOUND,
            Self::Method => StatusCode::METHOD_NOT_ALLOWED,
        }
    }

    fn body(&self) -> Value {
        json!({"error": self.to_string()})
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status(), Json(self.body())).into_response()
    }
}

/// The whole reply to a request whose head could not be parsed, and which so reached no route.
pub(super) fn refuse_head(error: &hyper::Error) -> String {
    let refusal = if error.is_parse_too_large() {
        Refusal::LongHead
    } else {
        Refusal::NotHttp
    };
    let (status, body) = (refusal.status(), refusal.body().to_string());
    format!(
        "HTTP/1.1 {status}\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\
         connection: close\r\n\r\n{body}",
        body.len()
    )
}

pub(super) fn router(queue: Queue) -> Router {
    Router::new()
        .route("/healthz", get(async || Json(json!({}))))
        .route("/run", post(run))
        .fallback(async || Refusal::Path)
        .method_not_allowed_fallback(async || Refusal::Method)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Arc::new(queue))
}

async fn run(
    State(queue): State<Arc<Queue>>,
    Extension(clock): Extension<TransferClock>,
    body: Result<Bytes, BytesRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let items = read_items(body)?;
    let _place = queue.admit().ok_or(Refusal::Busy)?;
    let reply = clock.stopped_during(answer_all(&queue, items)).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], reply))
}

/// An item that is malformed or out of range becomes `None`.
fn read_items(body: Result<Bytes, BytesRejection>) -> Result<Vec<Option<Instance>>, Refusal> {
    let body = body.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::LongBody,
        _ => Refusal::Unreadable,
    })?;
    let request = exact::parse_json(&body)?;
    let items = request["items"].as_array().ok_or(Refusal::NoItems)?;
    if items.len() > MAX_ITEMS {
        return Err(Refusal::ManyItems);
    }
    let read = |item| Instance::from_json(item).ok().filter(terms::serves);
    Ok(items.iter().map(read).collect())
}

/// Each line is already known to be one JSON value, and goes into the reply as it was printed.
async fn answer_all(queue: &Queue, items: Vec<Option<Instance>>) -> Result<String, Refusal> {
    const CLOSE: &str = "]}";
    let mut reply = String::from(r#"{"outputs":["#);
    for (index, item) in items.into_iter().enumerate() {
        let line = match item {
            Some(instance) => queue.answer(instance).await,
            None => None,
        };
        reply += if index == 0 { "" } else { "," };
        reply += line.as_deref().unwrap_or("null");
        if reply.len() + CLOSE.len() > MAX_BODY_BYTES {
            return Err(Refusal::LongReply);
        }
    }
    Ok(reply + CLOSE)
}
