//! The disk fills up, PostgreSQL restarts, the server is told to stop. These need Linux.

use crate::rig::eventually;
use crate::support::{Client, Engine, Process, Storage, flight};
use onecave_game::Cave;
use rustix::process::{Pid, Resource, Rlimit, Signal, geteuid, kill_process, prlimit};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A run before, a refused run during, and the same run after the outage.
fn rides_out(client: &Client, begin: impl FnOnce(), end: impl FnOnce()) {
    let (day, player) = (client.today(), client.join(None));
    let [early, late] = [1, 6].map(|seconds| flight(&mut Cave::new(day), 1, seconds));
    let before = client.submit(&player, &early).json();
    (0..8).for_each(|_| _ = client.as_player(&player).get("me").json());

    begin();
    client.submit(&player, &late).refused(503, "unavailable");
    client
        .send("POST", "players", "")
        .refused(503, "unavailable");
    assert_eq!(client.board(day)[0]["distance"], before["distance"]);
    assert_eq!(client.get("/").status, 200);

    end();
    eventually(|| client.get("/healthz").status == 200);
    let after = client.submit(&player, &late).json();
    assert_eq!(after["improved"], true);
    (0..8).for_each(|_| {
        assert_eq!(
            client.as_player(&player).get("me").json()["bests"][0]["score"],
            after["score"]
        )
    });
}

#[test]
fn a_full_disk_gives_503_until_there_is_room() {
    // A limit on file size makes writes fail as on a full disk, and needs no privilege.
    let storage = Storage::new(Engine::Sqlite);
    let mut command = Command::new("sh");
    command
        .args(["-c", r#"trap '' XFSZ; exec "$0" "$@""#, Process::BINARY])
        .stderr(Stdio::null());
    let server = Process::start_with(&mut command, &storage.place);
    let limit = |current| {
        prlimit(
            Some(Pid::from_child(&server.child)),
            Resource::Fsize,
            Rlimit {
                current,
                maximum: None,
            },
        )
        .unwrap();
    };
    rides_out(&server.client, || limit(Some(0)), || limit(None));
}

#[test]
fn sigterm_answers_the_request_in_progress_first() {
    let storage = Storage::new(Engine::Sqlite);
    let mut server = Process::start_with(
        Command::new(Process::BINARY).stderr(Stdio::null()),
        &storage.place,
    );
    let mut stream = TcpStream::connect(server.client.address).unwrap();
    stream.write_all(b"POST /api/v1/players HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n").unwrap();
    stream
        .read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()])
        .unwrap();

    kill_process(Pid::from_child(&server.child), Signal::TERM).unwrap();
    eventually(|| TcpStream::connect(server.client.address).is_err());
    stream.write_all(b"{}").unwrap();
    assert!(
        std::io::read_to_string(stream)
            .unwrap()
            .starts_with("HTTP/1.1 201")
    );
    assert!(server.child.wait().unwrap().success());
}

/// A PostgreSQL of the test's own, which it can restart without disturbing the others. It speaks only TLS.
struct Cluster {
    folder: tempfile::TempDir,
    port: u16,
}

impl Cluster {
    fn start() -> Self {
        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        let cluster = Self {
            folder: tempfile::tempdir().unwrap(),
            port,
        };
        std::fs::set_permissions(cluster.folder.path(), PermissionsExt::from_mode(0o777)).unwrap();
        cluster.run(
            "initdb",
            "-D data --auth=trust --username=postgres --encoding=UTF8 --no-sync",
        );
        for name in ["data/server", "stranger"] {
            let subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:false";
            let key =
                format!("-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key");
            cluster.run(
                "openssl",
                &format!("req -x509 {key} {subject} -out {name}.crt"),
            );
        }
        let settings = format!(
            "port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nssl = on\n"
        );
        std::fs::write(cluster.path("data/postgresql.auto.conf"), settings).unwrap();
        std::fs::write(
            cluster.path("data/pg_hba.conf"),
            "hostssl all all 127.0.0.1/32 trust\n",
        )
        .unwrap();
        cluster.control("start");
        cluster
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        // Debian keeps the server's programs off the path.
        let versions = Path::new("/usr/lib/postgresql")
            .read_dir()
            .into_iter()
            .flatten();
        let installed = versions.map(|version| version.unwrap().path().join("bin").join(program));
        let mut command = Command::new("env");
        if geteuid().is_root() {
            command.args(["runuser", "-u", "postgres", "--"]);
        }
        command.arg(
            installed
                .filter(|path| path.exists())
                .max()
                .unwrap_or(program.into()),
        );
        command
            .args(arguments.split(' '))
            .current_dir(self.folder.path());
        command
    }

    fn run(&self, program: &str, arguments: &str) {
        let output = self.command(program, arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{program}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }

    fn control(&self, action: &str) {
        self.run("pg_ctl", &format!("{action} -D data --wait --log log"));
    }

    fn url(&self, certificate: &str) -> String {
        let root = self.path(certificate);
        format!(
            "postgres://postgres@localhost:{}/postgres?sslmode=verify-full&sslrootcert={}",
            self.port,
            root.display()
        )
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        _ = self
            .command("pg_ctl", "stop -D data --mode=immediate")
            .output();
    }
}

#[test]
#[ignore = "needs PostgreSQL: run `cargo xtask test`"]
fn a_restart_of_postgres_gives_503_until_it_is_back_over_verified_tls() {
    let cluster = Cluster::start();
    let impostor = onecave_server::Operator::open(&cluster.url("stranger.crt").parse().unwrap());
    assert!(impostor.err().unwrap().to_string().contains("certificate"));

    let server = Process::start_with(
        Command::new(Process::BINARY).stderr(Stdio::null()),
        &cluster.url("data/server.crt"),
    );
    let crash = || {
        cluster.control("stop --mode=immediate");
        eventually(|| server.client.get("/healthz").status == 503);
    };
    rides_out(&server.client, crash, || cluster.control("start"));
}
