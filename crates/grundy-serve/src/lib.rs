//! The page of `grundy serve`, and the server behind it.
//!
//! The server keeps no state: each request names its game. This crate is internal, and so are its routes.

#![forbid(unsafe_code)]

mod api;
mod failure;
mod guard;
mod page;
mod work;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};
pub use work::{Limits, Workers};

/// The largest request, in bytes. A rules file of the largest size fits, however it is escaped.
pub const MOST_BYTES: usize = 2 << 20;

/// A port of the loopback interface, and those who will answer on it.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    workers: Workers,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(port: u16, workers: Workers) -> io::Result<Self> {
        Ok(Self { listener: TcpListener::bind((Ipv4Addr::LOCALHOST, port))?, workers })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let routes = Router::new()
            .nest("/api", api::routes().with_state(self.workers))
            .merge(page::routes())
            .layer(DefaultBodyLimit::max(MOST_BYTES))
            .layer(middleware::from_fn(guard::admit));
        self.listener.set_nonblocking(true)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(8 << 20).build()?;
        runtime
            .block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await })
    }
}
