//! A throw-away PostgreSQL on loopback, for tests and benchmarks.

use crate::tools;
use anyhow::{Context, Result};
use std::{env, net::TcpListener, path::PathBuf};
use xshell::{Cmd, Shell, cmd};

/// A running server, stopped and erased when dropped.
pub struct Postgres<'a> {
    sh: &'a Shell,
    bin: PathBuf,
    data: PathBuf,
    as_root: bool,
    /// A superuser's URL.
    pub url: String,
}

impl<'a> Postgres<'a> {
    pub fn start(sh: &'a Shell) -> Result<Self> {
        if programs(sh).is_none() {
            tools::install_packages(sh, &["postgresql"])?;
        }
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let server = Self {
            sh,
            bin: programs(sh).context("found no initdb, on the path or in /usr/lib/postgresql")?,
            data: env::temp_dir().join(format!("onecave-postgres-{}-{port}", std::process::id())),
            as_root: tools::is_root(sh)?,
            url: format!("postgres://postgres@127.0.0.1:{port}/postgres"),
        };
        server
            .program("initdb")
            .args([
                "--auth=trust",
                "--username=postgres",
                "--encoding=UTF8",
                "--no-sync",
            ])
            .run()?;
        let options = format!("-h 127.0.0.1 -p {port} -k '' -c max_connections=300");
        let log = server.data.join("log");
        server
            .program("pg_ctl")
            .args(["start", "--wait", "-o", &options, "--log"])
            .arg(log)
            .run()?;
        Ok(server)
    }

    fn program(&self, name: &str) -> Cmd<'a> {
        let (sh, program, data) = (self.sh, self.bin.join(name), &self.data);
        // PostgreSQL refuses to run as root.
        let user: &[&str] = if self.as_root {
            &["runuser", "-u", "postgres", "--"]
        } else {
            &[]
        };
        cmd!(sh, "env {user...} {program} -D {data}")
            .quiet()
            .ignore_stdout()
    }
}

impl Drop for Postgres<'_> {
    fn drop(&mut self) {
        let stopped = self
            .program("pg_ctl")
            .args(["stop", "--mode=immediate"])
            .run();
        if let Err(error) = stopped.and(self.sh.remove_path(&self.data)) {
            eprintln!(
                "Could not clear away PostgreSQL in {}: {error}",
                self.data.display()
            );
        }
    }
}

/// The folder of the server's programs. Debian keeps it off the path.
fn programs(sh: &Shell) -> Option<PathBuf> {
    match which::which("initdb") {
        Ok(initdb) => Some(initdb.parent()?.to_owned()),
        Err(_) => {
            let versions = sh.read_dir("/usr/lib/postgresql").ok()?.into_iter();
            versions
                .map(|version| version.join("bin"))
                .rfind(|bin| bin.join("initdb").exists())
        }
    }
}
