//! The HTTP side of the contract. Nothing here trusts the worker.

use std::io::Read;
use std::thread;
use std::time::{Duration, Instant};

use exact::{Instance, parse_json};
use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request, Uri, header, request};

use crate::Fault;

/// The wall time that the contract gives a request.
pub const REQUEST_LIMIT: Duration = Duration::from_secs(8);

const MAX_REPLY_BYTES: usize = 1 << 20;
const MAX_HEALTH_BYTES: usize = 4096;
const MAX_HEADERS: usize = 99;
const MAX_HEADER_LINE_BYTES: usize = 64 << 10;
const MAX_HEAD_BYTES: usize = 256 << 10;
const PROBE_LIMIT: Duration = Duration::from_secs(2);
const PROBE_PAUSE: Duration = Duration::from_millis(200);

/// A worker's base URL cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("it must have the form http://HOST[:PORT][/PATH]")]
pub struct UrlError;

/// The startup limit passed. The platform parses this message.
#[derive(Debug, thiserror::Error)]
#[error("arh_grader: worker not ready after {:.3} s (limit {} s)", .waited.as_secs_f64(), .limit.as_secs_f64())]
pub struct NotReady {
    waited: Duration,
    limit: Duration,
}

/// A client for one worker. Each request makes a new, direct connection.
#[derive(Debug)]
pub struct Client {
    base: String,
    agent: ureq::Agent,
}

impl Client {
    /// Checks `url`, without connecting.
    pub fn new(url: &str) -> Result<Self, UrlError> {
        let base = url.trim_end_matches('/').to_owned();
        let uri: Uri = base.parse().map_err(|_| UrlError)?;
        let authority = uri.authority().ok_or(UrlError)?;
        // A port that does not parse would silently become 80.
        let port_is_usable = authority.port().is_some() || authority.as_str() == authority.host();
        if uri.scheme_str() != Some("http")
            || authority.host().is_empty()
            || !port_is_usable
            || base.contains(['?', '#', '@'])
        {
            return Err(UrlError);
        }
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .max_idle_connections(0)
            .user_agent("")
            .accept("")
            .accept_encoding("")
            .max_response_header_size(MAX_HEAD_BYTES)
            .input_buffer_size(MAX_HEAD_BYTES + 1);
        let agent = config.build().into();
        Ok(Self { base, agent })
    }

    /// Probes `/healthz` until it answers 200, for at most `limit`.
    pub fn wait_until_ready(&self, limit: Duration) -> Result<(), NotReady> {
        let start = Instant::now();
        let left = || limit.saturating_sub(start.elapsed());
        while !left().is_zero() {
            let probe = Request::get(format!("{}/healthz", self.base));
            let reply = self.exchange(probe, None, left().min(PROBE_LIMIT), MAX_HEALTH_BYTES);
            if reply.is_ok() {
                return Ok(());
            }
            thread::sleep(left().min(PROBE_PAUSE));
        }
        let waited = start.elapsed();
        Err(NotReady { waited, limit })
    }

    /// Asks once for a packing of `instance`, and returns the output unchecked.
    pub fn request(&self, instance: &Instance, limit: Duration) -> Result<Value, Fault> {
        let request = Request::post(format!("{}/run", self.base))
            .header(header::CONTENT_TYPE, "application/json");
        let body = json!({"items": [instance.to_json()]}).to_string();
        read_reply(&self.exchange(request, Some(body), limit, MAX_REPLY_BYTES)?)
    }

    /// Returns the body of a reply with status 200.
    fn exchange(
        &self,
        request: request::Builder,
        body: Option<String>,
        limit: Duration,
        max_bytes: usize,
    ) -> Result<Vec<u8>, Fault> {
        let start = Instant::now();
        let request = request.header(header::CONNECTION, "close");
        let reply = match body {
            Some(body) => self.fetch(request.body(body), limit, max_bytes),
            None => self.fetch(request.body(()), limit, max_bytes),
        };
        // The kernel rounds a socket's timeout up, so the clock has the last word.
        if start.elapsed() >= limit {
            return Err(Fault::Timeout);
        }
        reply
    }

    fn fetch(
        &self,
        request: ureq::http::Result<Request<impl ureq::AsSendBody>>,
        limit: Duration,
        max_bytes: usize,
    ) -> Result<Vec<u8>, Fault> {
        let request = request.map_err(|_| Fault::Connection)?;
        let request = self.agent.configure_request(request);
        let request = request.timeout_global(Some(limit)).build();
        let (head, body) = self.agent.run(request).map_err(fault)?.into_parts();
        if is_malformed(&head.headers) {
            return Err(Fault::Connection);
        }
        let mut bytes = Vec::new();
        let mut reader = body.into_reader().take(max_bytes as u64 + 1);
        reader
            .read_to_end(&mut bytes)
            .map_err(|error| fault(error.into()))?;
        match head.status.as_u16() {
            _ if bytes.len() > max_bytes => Err(Fault::TooLarge),
            200 => Ok(bytes),
            status => Err(Fault::Status(status)),
        }
    }
}

fn fault(error: ureq::Error) -> Fault {
    match error {
        ureq::Error::Timeout(_) => Fault::Timeout,
        _ => Fault::Connection,
    }
}

fn is_malformed(headers: &HeaderMap) -> bool {
    headers.len() > MAX_HEADERS
        || headers.iter().any(|(name, value)| {
            name.as_str().len() + ": \r\n".len() + value.len() > MAX_HEADER_LINE_BYTES
        })
}

/// Takes the one output from the body of a reply to `/run`.
pub fn read_reply(body: &[u8]) -> Result<Value, Fault> {
    let mut reply = parse_json(body).map_err(|_| Fault::NotJson)?;
    let outputs = reply.get_mut("outputs").and_then(Value::as_array_mut);
    match &mut outputs.ok_or(Fault::BadShape)?[..] {
        [output] => Ok(output.take()),
        _ => Err(Fault::WrongCount),
    }
}
