//! The `onecave` command.

fn main() {}
