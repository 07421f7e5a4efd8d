//! A worker that sends whatever bytes a test tells it to.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

/// The example output: two circles that fill the 2 x 1 rectangle.
pub const P: &str = r#"{"circles": [["1/2","1/2","1/2"], ["3/2","1/2","1/2"]]}"#;
pub const MIB: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Request {
    pub head: String,
    pub body: String,
}

impl Request {
    pub fn path(&self) -> &str {
        self.head.split(' ').nth(1).unwrap_or_default()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

pub struct Stub {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Stub {
    /// Calls `answer` with the path, the number of earlier requests for it, and the connection.
    pub fn new(answer: impl Fn(&str, usize, &mut TcpStream) + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::<Request>::new()));
        let shared = Arc::new((Arc::clone(&requests), answer));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let shared = Arc::clone(&shared);
                thread::spawn(move || {
                    let (log, answer) = &*shared;
                    let request = read_request(&stream);
                    let mut log = log.lock().unwrap();
                    let earlier = log.iter().filter(|old| old.path() == request.path());
                    let earlier = earlier.count();
                    log.push(request.clone());
                    drop(log);
                    answer(request.path(), earlier, &mut stream);
                });
            }
        });
        Self { url, requests }
    }

    /// Is ready at once, and leaves each `/run` to `answer`.
    pub fn ready(answer: impl Fn(usize, &mut TcpStream) + Send + Sync + 'static) -> Self {
        Self::new(move |path, index, stream| {
            if path.ends_with("/healthz") {
                send(stream, reply(200, "{}"));
            } else {
                answer(index, stream);
            }
        })
    }

    /// Answers every `/run` with these bytes.
    pub fn sending(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self::ready(move |_, stream| _ = send(stream, &bytes))
    }

    /// Answers every `/run` properly, with this output.
    pub fn answering(output: &str) -> Self {
        Self::sending(reply(200, outputs(output)))
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    pub fn paths(&self) -> Vec<String> {
        let requests = self.requests();
        requests.iter().map(|item| item.path().to_owned()).collect()
    }
}

fn read_request(stream: &TcpStream) -> Request {
    let mut reader = BufReader::new(stream);
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") && reader.read_line(&mut head).unwrap_or(0) > 0 {}
    let lowercase = head.to_lowercase();
    let length = lowercase
        .lines()
        .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    let _ = reader.take(length.unwrap_or(0)).read_to_string(&mut body);
    Request { head, body }
}

/// Returns whether the client is still there.
pub fn send(stream: &mut TcpStream, bytes: impl AsRef<[u8]>) -> bool {
    stream.write_all(bytes.as_ref()).is_ok()
}

/// Says nothing until the client hangs up.
pub fn stay_silent(stream: &mut TcpStream) {
    let _ = stream.read(&mut [0]);
}

pub fn outputs(output: &str) -> String {
    format!(r#"{{"outputs": [{output}]}}"#)
}

pub fn reply(status: u16, body: impl AsRef<[u8]>) -> Vec<u8> {
    reply_with(status, "", body)
}

/// `headers` are whole lines.
pub fn reply_with(status: u16, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let (body, length) = (body.as_ref(), body.as_ref().len());
    let head = format!("HTTP/1.1 {status} Status\r\n{headers}Content-Length: {length}\r\n\r\n");
    [head.as_bytes(), body].concat()
}

pub fn chunked(body: &str) -> String {
    let (first, second) = body.split_at(body.len() / 2);
    let chunks = [first, second, ""].map(|chunk| format!("{:x}\r\n{chunk}\r\n", chunk.len()));
    "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n".to_owned() + &chunks.concat()
}

/// A good reply's body, padded with blanks to `length` bytes.
pub fn padded(length: usize) -> String {
    let body = outputs(P);
    " ".repeat(length - body.len()) + &body
}
