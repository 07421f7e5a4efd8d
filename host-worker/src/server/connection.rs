//! One request a connection, with a time limit on everything but the search.

use std::sync::Arc;
use std::time::Duration;

use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

/// The time that a client has to send its request, and again to take the reply.
const TRANSFER_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the rest of a refused request is read and thrown away.
const LINGER: Duration = Duration::from_secs(1);
/// Each connection may hold a request's body, so this bounds their memory.
const MAX_CONNECTIONS: usize = 256;

/// Lets a handler stop its connection's transfer clock while the client waits for us.
#[derive(Clone)]
pub(super) struct TransferClock(watch::Sender<bool>);

impl TransferClock {
    pub async fn stopped_during<T>(&self, work: impl Future<Output = T>) -> T {
        self.0.send_replace(false);
        let result = work.await;
        self.0.send_replace(true);
        result
    }

    async fn run_out(&self) {
        let mut running = self.0.subscribe();
        loop {
            let is_running = *running.borrow_and_update();
            tokio::select! {
                () = sleep(TRANSFER_TIMEOUT), if is_running => return,
                _ = running.changed() => {}
            }
        }
    }
}

pub(super) async fn accept_forever(mut listener: TcpListener, router: Router) {
    let slots = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(slot) = Arc::clone(&slots).acquire_owned().await {
        let (stream, _) = Listener::accept(&mut listener).await;
        let router = router.clone();
        tokio::spawn(async move {
            serve(stream, router).await;
            drop(slot);
        });
    }
}

/// When the client hangs up, hyper drops the handler, and that cancels its search.
async fn serve(mut stream: TcpStream, router: Router) {
    let clock = TransferClock(watch::Sender::new(true));
    let service = TowerToHyperService::new(router.layer(Extension(clock.clone())));
    let exchange = http1::Builder::new()
        .keep_alive(false)
        .serve_connection(TokioIo::new(&mut stream), service);
    let replied = tokio::select! {
        outcome = exchange => outcome.is_ok(),
        () = clock.run_out() => false,
    };
    if replied {
        // Closing on unread bytes would reset the connection, and the client could lose our reply.
        let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    }
}
