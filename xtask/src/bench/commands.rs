//! Times each command as a person runs it, on a usual input and on one ten times as large or more.

use anyhow::{Result, ensure};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;
use xshell::Shell;

/// Later lines use the proofs that earlier ones write. The cave was not tuned on these days.
const LINES: &[&str] = &[
    "--help",
    "cave --day 2071-03-01 --json",
    "cave --day 2071-03-01 --from 10000000 --to 11200000 --step 60 --json",
    "cave --day 2071-03-01 --out map.png",
    "cave --day 2071-03-01 --to 120000 --out map.png",
    "cave --day 2071-03-01 --to 120000 --out map.svg",
    "prove --day 2071-03-01 --depth 9000 --out short",
    "prove --day 2071-03-01 --depth 900000 --out long",
    "prove --day 2071-03-01 --days 365",
    "prove --day 2071-03-01 --days 3650",
    "verify short/2071-03-01.json",
    "verify long/2071-03-01.json",
    "card short/2071-03-01.json",
    "card long/2071-03-01.json",
    "sim --day 2071-03-01",
    "sim --day 2071-03-01 --report reach.html",
    "sim --day 2071-03-01 --days 10",
    "sim --day 2071-03-01 --days 3650 --runs 1",
    "export site",
];

pub fn run(sh: &Shell, onecave: &Path) -> Result<()> {
    let folder = sh.create_temp_dir()?;
    println!("median wall time of five runs, and peak memory");
    for line in LINES {
        let (mut times, mut memory) = (Vec::new(), 0);
        for _ in 0..5 {
            let start = Instant::now();
            let mut command = Command::new(onecave);
            command.args(line.split(' ')).current_dir(folder.path());
            let ended = command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?
                .wait4()?;
            ensure!(ended.status.success(), "`onecave {line}` failed");
            times.push(start.elapsed());
            memory = memory.max(ended.rusage.maxrss);
        }
        times.sort();
        println!(
            "{:9.1} ms {:4} MB  onecave {line}",
            times[2].as_secs_f64() * 1e3,
            memory / 1_000_000
        );
    }
    Ok(())
}
