//! What the host adds to a request, beside a server that only replies.
//!
//! `cargo bench --bench overhead` exits with 1 if the median passes the target.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use exact::{Instance, parse_number, snap};
use host_worker::{Packer, Server, ServerOptions};

const TARGET: Duration = Duration::from_millis(10);
const REQUESTS: usize = 500;
const REQUEST: &[u8] = b"POST /run HTTP/1.1\r\nHost: worker\r\nConnection: close\r\n\
    Content-Length: 35\r\n\r\n{\"items\":[{\"n\":100,\"width\":\"7/4\"}]}";

/// A guest with a Rust program's 17 pages and 64 KiB of data, which only prints `line`.
fn printing(line: &str) -> Result<Packer> {
    let (length, padding) = (line.len() + 1, "x".repeat(64 << 10));
    let module = format!(
        r#"(module
            (import "wasi_snapshot_preview1" "fd_write"
                (func $write (param i32 i32 i32 i32) (result i32)))
            (memory (export "memory") 17)
            (data (i32.const 16) {line:?} "\n" {padding:?})
            (func (export "_start")
                (i32.store (i32.const 0) (i32.const 16))
                (i32.store (i32.const 4) (i32.const {length}))
                (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))))"#
    );
    Ok(Packer::load(&wat::parse_str(module)?)?)
}

/// A line as a packer prints it, with the long numbers that come from floats.
fn packing_line(n: usize) -> Result<String> {
    let instance = Instance::new(n, parse_number("7/4")?)?;
    let circles = exact::grid(&instance).circles;
    let floats = circles
        .iter()
        .map(|c| [&c.x, &c.y, &c.r].map(exact::to_f64));
    Ok(snap(instance.width(), &floats.collect::<Vec<_>>())?.to_line())
}

fn bare_server(reply: String) -> Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    thread::spawn(move || -> std::io::Result<()> {
        loop {
            let (mut stream, _) = listener.accept()?;
            stream.read_exact(&mut [0; REQUEST.len()])?;
            stream.write_all(reply.as_bytes())?;
        }
    });
    Ok(address)
}

/// The median and the 99th percentile of a request's time, on a new connection each.
fn time(address: SocketAddr, line: &str) -> Result<[Duration; 2]> {
    let mut times = Vec::new();
    for _ in 0..REQUESTS {
        let (started, mut reply) = (Instant::now(), String::new());
        let mut stream = TcpStream::connect(address)?;
        stream.write_all(REQUEST)?;
        stream.read_to_string(&mut reply)?;
        times.push(started.elapsed());
        ensure!(reply.contains(line), "the reply lacks the packing: {reply}");
    }
    times.sort();
    Ok([50, 99].map(|percent| times[REQUESTS * percent / 100]))
}

fn main() -> Result<ExitCode> {
    println!("circles  bare socket  worker, median  worker, 99%");
    let mut met = true;
    for n in [26, 100, 1000] {
        let line = packing_line(n)?;
        let worker = Server::start(printing(&line)?, ServerOptions::default())?;
        let [bare, _] = time(bare_server(line.clone())?, &line)?;
        let [median, tail] = time(worker.address(), &line)?;
        println!("{n:>7}{bare:>13.2?}{median:>16.2?}{tail:>13.2?}");
        met &= median < TARGET;
    }
    println!("target {TARGET:?}: {}", if met { "met" } else { "MISSED" });
    Ok(ExitCode::from(u8::from(!met)))
}
