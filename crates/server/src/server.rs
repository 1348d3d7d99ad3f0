//! Starting and stopping a server.

use crate::app::App;
use crate::http;
use crate::settings::Settings;
use anyhow::{Context, anyhow};
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::JoinHandle;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;
use tokio::task::JoinSet;

/// A running server. Dropping it finishes the requests in progress, then stops it.
pub struct Server {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    stop: watch::Sender<()>,
    running: Option<(Runtime, JoinSet<()>, JoinHandle<()>)>,
}

impl Server {
    /// Opens the database, reads the open days' boards, and begins to serve.
    pub fn start(settings: Settings) -> anyhow::Result<Self> {
        let runtime = Builder::new_multi_thread()
            .thread_name("http")
            .enable_all()
            .build()?;
        // A taken port is reported before the database is touched.
        let listener = bind(&runtime, settings.listen, "--listen")?;
        let metrics = settings
            .metrics_listen
            .map(|address| bind(&runtime, address, "--metrics-listen"))
            .transpose()?;
        let (address, metrics_address) = (
            listener.local_addr()?,
            metrics.as_ref().map(TcpListener::local_addr).transpose()?,
        );
        rlimit::increase_nofile_limit(http::MAX_SOCKETS as u64 + 256)
            .context("cannot raise the limit on open files")?;

        let (app, writer) = App::start(settings)?;
        let (app, stop, mut listeners) = (Arc::new(app), watch::Sender::new(()), JoinSet::new());
        let sites = [
            Some((listener, http::router(&app))),
            metrics.map(|listener| (listener, http::metrics_router(&app))),
        ];
        for (listener, router) in sites.into_iter().flatten() {
            listeners.spawn_on(
                http::serve(listener, app.clone(), router, stop.subscribe()),
                runtime.handle(),
            );
        }
        Ok(Self {
            address,
            metrics_address,
            stop,
            running: Some((runtime, listeners, writer)),
        })
    }

    /// The address that it serves on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address of its metrics, if they were asked for.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    /// Calls `ready`, then serves until Ctrl-C or, on Unix, SIGTERM.
    pub fn run_until_stopped(
        self,
        ready: impl FnOnce(&Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (runtime, ..) = self
            .running
            .as_ref()
            .expect("a server runs until it is dropped");
        runtime.block_on(async {
            #[cfg(unix)]
            let [mut interrupt, mut terminate] = {
                use tokio::signal::unix::{SignalKind, signal};
                [
                    signal(SignalKind::interrupt())?,
                    signal(SignalKind::terminate())?,
                ]
            };
            #[cfg(windows)]
            let (mut interrupt, mut terminate) = (
                tokio::signal::windows::ctrl_c()?,
                tokio::signal::windows::ctrl_close()?,
            );
            ready(&self)?;
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
            tracing::info!("stopping once the requests in progress are answered");
            Ok(())
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let Some((runtime, listeners, writer)) = self.running.take() else {
            return;
        };
        self.stop.send_replace(());
        runtime.block_on(listeners.join_all());
        // This drops the last hold on the writer's queue, so the writer finishes what is in it and ends.
        drop(runtime);
        _ = writer.join();
    }
}

fn bind(runtime: &Runtime, address: SocketAddr, option: &str) -> anyhow::Result<TcpListener> {
    let _inside = runtime.enter();
    let listen = || {
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()
        } else {
            TcpSocket::new_v6()
        }?;
        // On Windows this option would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(4096)
    };
    listen().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            let other = SocketAddr::new(address.ip(), address.port().wrapping_add(1));
            anyhow!("{address} is already in use: stop the program that has it, or choose another port with {option} {other}")
        }
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}
