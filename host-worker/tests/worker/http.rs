//! A bare HTTP client, so that the tests choose every byte.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use host_worker::{Run, Server, ServerOptions};
use serde_json::{Value, json};

use crate::guest::load;

/// Only a hung worker takes this long, however busy the machine.
pub const PATIENCE: Duration = Duration::from_secs(180);

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    /// Reads up to the close, and checks what every reply must keep to.
    pub fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let head = head.to_lowercase() + "\r\n";
        assert!(head.contains("content-type: application/json\r\n"));
        assert!(head.contains(&format!("content-length: {}\r\n", body.len())));
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        let body = body.to_owned();
        let reply = Self { status, head, body };
        assert_eq!(reply.json()["error"].is_string(), status != 200);
        reply
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

#[derive(Clone, Copy)]
pub struct Client(pub SocketAddr);

impl Client {
    pub fn connect(self) -> TcpStream {
        let stream = TcpStream::connect(self.0).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// Sends a request, and leaves the reply unread.
    pub fn send(self, route: &str, body: &str) -> TcpStream {
        let length = body.len();
        let request = format!(
            "{route} HTTP/1.1\r\nHost: worker:8080\r\nConnection: close\r\n\
             Content-Length: {length}\r\n\r\n{body}"
        );
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn request(self, route: &str, body: &str) -> Reply {
        Reply::read(self.send(route, body))
    }

    pub fn send_items(self, items: &[Value]) -> TcpStream {
        self.send("POST /run", &json!({"items": items}).to_string())
    }

    pub fn outputs(self, items: &[Value]) -> Vec<Value> {
        let reply = Reply::read(self.send_items(items));
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.json()["outputs"].as_array().unwrap().clone()
    }

    pub fn output(self, item: Value) -> Value {
        let [output] = self.outputs(&[item]).try_into().unwrap();
        output
    }

    #[track_caller]
    pub fn assert_healthy(self) {
        let reply = self.request("GET /healthz", "");
        assert_eq!((reply.status, reply.body.as_str()), (200, "{}"));
    }

    /// For a guest made by `two_faced`.
    #[track_caller]
    pub fn assert_serves_the_honest_item(self) {
        assert_eq!(self.output(item(2)).to_string(), crate::guest::GOOD);
    }
}

pub fn item(n: usize) -> Value {
    json!({"n": n, "width": "2"})
}

/// A worker in this process, with every run that it makes.
pub struct Worker {
    pub client: Client,
    pub runs: Receiver<Run>,
    _server: Server,
}

impl Worker {
    pub fn start(module: &[u8], fuel: u64) -> Self {
        let options = ServerOptions {
            fuel,
            ..ServerOptions::default()
        };
        Self::with_options(module, options)
    }

    pub fn with_options(module: &[u8], mut options: ServerOptions) -> Self {
        let (sender, runs) = channel();
        options.observer = Some(Arc::new(move |_, run| {
            let _ = sender.send(run.clone());
        }));
        let server = Server::start(load(module), options).unwrap();
        Self {
            client: Client(server.address()),
            runs,
            _server: server,
        }
    }

    pub fn next_run(&self) -> Run {
        self.runs.recv_timeout(PATIENCE).unwrap()
    }
}
