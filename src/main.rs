//! The `onecave` command: arguments and printing.

mod card;
mod cave;
mod export;
mod host;
mod options;
mod output;
mod prove;
mod reach;
mod report;
mod sim;
mod typed;
mod verify;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// A one-button cave flyer: one cave a day, the same for everyone.
///
/// With no command it serves the game, and prints the address to open.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: host::ServeArgs,
}

const EXAMPLES: &str = "\
Examples:
  onecave                                  play, on this machine
  onecave --listen 0.0.0.0:8080            let the local network play too
  onecave cave --out today.png             draw a map of today's cave
  onecave verify run.json                  replay a run and print its score
  onecave prove --days 365                 show that the coming year can be flown
  onecave sim --days 30 --report bots.html see how far the bots get";

#[derive(Subcommand)]
enum Command {
    /// Serve the game and its leaderboard; this is what `onecave` alone does
    Serve(host::ServeArgs),
    /// Approve held runs, moderate players and back up the database
    Admin(host::AdminArgs),
    /// Write the game as a static site that needs no server
    Export(export::Args),
    /// Describe a stretch of a day's cave, or draw its map
    Cave(cave::Args),
    /// Replay a run file and print what it comes to
    Verify(verify::Args),
    /// Draw the share card of a run, or of a date and a distance
    Card(card::Args),
    /// Find a run for each day that touches nothing, at a human's tapping rate
    Prove(prove::Args),
    /// Fly four tiers of bots and report how far they get
    Sim(sim::Args),
    /// Report how far a server's players get, beside the bots
    Reach(reach::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let done = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => host::serve(args),
        Command::Admin(args) => host::admin(args),
        Command::Export(args) => export::run(args),
        Command::Cave(args) => cave::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Card(args) => card::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Sim(args) => sim::run(args),
        Command::Reach(args) => reach::run(args),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
