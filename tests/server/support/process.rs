//! The real `onecave`, serving on a free port.

use super::Client;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// It is killed with SIGKILL when this is dropped.
pub struct Process {
    pub child: Child,
    pub client: Client,
    /// The line of JSON that it printed when ready.
    pub greeting: serde_json::Value,
}

impl Process {
    pub const BINARY: &str = env!("CARGO_BIN_EXE_onecave");

    pub fn start(database: &str) -> Self {
        Self::start_with(&mut Command::new(Self::BINARY), database)
    }

    /// Adds the usual arguments to `command`, runs it, and waits until it serves.
    pub fn start_with(command: &mut Command, database: &str) -> Self {
        command.args([
            "--listen",
            "127.0.0.1:0",
            "--no-rate-limit",
            "--json",
            "--database",
            database,
        ]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let greeting: serde_json::Value = serde_json::from_str(&line).expect("the server starts");
        let address = greeting["url"]
            .as_str()
            .unwrap()
            .trim_start_matches("http://")
            .trim_end_matches('/');
        Self {
            child,
            client: Client::new(address.parse().unwrap()),
            greeting,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
