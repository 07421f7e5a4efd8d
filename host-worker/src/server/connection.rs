//! One request a connection, with a time limit on everything but the search.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::net::tcp::WriteHalf;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::routes::refuse_head;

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
    let routes = TowerToHyperService::new(router.layer(Extension(clock.clone())));
    let has_request = AtomicBool::new(false);
    let service = service_fn(|request| {
        has_request.store(true, Ordering::Relaxed);
        routes.call(request)
    });
    let (reader, writer) = stream.split();
    let writer = MutedUntil {
        writer,
        is_heard: &has_request,
    };
    let exchange = http1::Builder::new()
        .keep_alive(false)
        .serve_connection(TokioIo::new(tokio::io::join(reader, writer)), service);
    let outcome = tokio::select! {
        outcome = exchange => outcome,
        () = clock.run_out() => return,
    };
    let last_words = match outcome {
        Ok(()) => String::new(),
        Err(error) if error.is_parse() => refuse_head(&error),
        Err(_) => return,
    };
    let finish = async {
        stream.write_all(last_words.as_bytes()).await?;
        stream.shutdown().await?;
        // Closing on unread bytes would reset the connection, and the client could lose our reply.
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = timeout(LINGER, finish).await;
}

/// Drops what hyper writes before it has a request. That is its own reply to a bad head, which has
/// no body and which no setting changes. [`serve`] shuts the stream down itself.
struct MutedUntil<'a> {
    writer: WriteHalf<'a>,
    is_heard: &'a AtomicBool,
}

impl AsyncWrite for MutedUntil<'_> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        if !self.is_heard.load(Ordering::Relaxed) {
            return Poll::Ready(Ok(bytes.len()));
        }
        Pin::new(&mut self.writer).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.writer).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
