//! `grundy serve`.

use std::io::ErrorKind;
use std::time::Duration;

use clap::Args;
use grundy_serve::{Limits, Server, Workers};

use crate::failure::{Failure, Outcome};
use crate::options::{seconds, size};
use crate::output;

const USUAL_PORT: u16 = 7137;

#[derive(Debug, Args)]
#[command(after_help = "It listens on this machine alone, until Ctrl-C.")]
pub(crate) struct Serve {
    /// The port, or 0 for any that is free [default: 7137, if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// The time that each request gets
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    timeout: Duration,

    /// The memory that each request gets
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = size)]
    max_memory: u64,
}

impl Serve {
    pub fn run(&self) -> Outcome {
        let workers = Workers::new(Limits { time: self.timeout, memory: self.max_memory });
        let port = self.port.unwrap_or(USUAL_PORT);
        let failure = |error: std::io::Error| {
            Failure::usage(
                format!("cannot serve on port {port}: {}", error.kind()),
                "choose another with --port",
            )
        };
        let server = match Server::bind(port, workers.clone()) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                Server::bind(0, workers)
            }
            other => other,
        };
        let server = server.map_err(failure)?;
        output::print(|out| writeln!(out, "http://{}/", server.address()?))?;
        output::remark("Open that address in a browser. Ctrl-C stops the server.");
        server.run().map_err(failure)
    }
}
