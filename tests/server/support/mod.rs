//! Databases, servers, clients and runs, for the tests and for the HTTP benchmark.

mod client;
mod flights;
mod process;
mod storage;

pub use client::{Answer, Client, Player};
pub use flights::{flight, longest_flight};
pub use process::Process;
pub use storage::{Engine, Storage};
