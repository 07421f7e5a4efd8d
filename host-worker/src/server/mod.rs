//! The HTTP worker: `GET /healthz` and `POST /run` over one packer.

mod connection;
mod queue;
mod routes;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use exact::Instance;
use tokio::runtime::{Builder, Runtime};

use self::queue::Queue;
use crate::{Packer, Run, terms};

/// Cancelled guests stop within a tick; this only bounds the wait for them.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

/// Sees each run, on the thread that ran it and before its reply is sent.
pub type Observer = Arc<dyn Fn(&Instance, &Run) + Send + Sync>;

/// The settings of a [`Server`]. The default is the contract's, on a free loopback port.
#[derive(Clone)]
pub struct ServerOptions {
    /// Where to listen.
    pub listen: SocketAddr,
    /// How many guests run at once.
    pub jobs: NonZeroUsize,
    /// How many further requests may wait for their turn. The next gets 503 at once.
    pub queue: usize,
    /// The budget of each run.
    pub fuel: u64,
    /// The running time after which a guest is stopped, unscored.
    pub backstop: Duration,
    /// Whether the observer is given [`Run::history`].
    pub keep_history: bool,
    /// Sees what the wire reduces to `null`.
    pub observer: Option<Observer>,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            jobs: NonZeroUsize::MIN,
            queue: 32,
            fuel: terms::BUDGET,
            backstop: terms::BACKSTOP,
            keep_history: false,
            observer: None,
        }
    }
}

/// A worker that serves on threads of its own. Dropping it stops every search and connection.
///
/// ```
/// use host_worker::{Packer, Server, ServerOptions};
///
/// let silent = wat::parse_str(r#"(module (memory (export "memory") 1) (func (export "_start")))"#)?;
/// let server = Server::start(Packer::load(&silent)?, ServerOptions::default())?;
/// assert!(server.url().starts_with("http://127.0.0.1:"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    runtime: Option<Runtime>,
}

impl Server {
    /// Binds the address and starts serving.
    pub fn start(packer: Packer, options: ServerOptions) -> io::Result<Self> {
        // One thread moves the bytes; each guest has a blocking thread beside it.
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .max_blocking_threads(options.jobs.get())
            .enable_all()
            .build()?;
        let listener = runtime.block_on(tokio::net::TcpListener::bind(options.listen))?;
        let address = listener.local_addr()?;
        let router = routes::router(Queue::new(packer, options));
        runtime.spawn(connection::accept_forever(listener, router));
        Ok(Self {
            address,
            runtime: Some(runtime),
        })
    }

    /// The bound address, with the port that the system chose if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The base URL, as a grader's `WORKER_URL`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(SHUTDOWN_GRACE);
        }
    }
}
