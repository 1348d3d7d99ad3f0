//! The PostgreSQL driver, and its TLS.

use super::{Driver, Row, Value, failure};
use crate::problem::{Problem, Result};
use foldhash::HashMap;
use futures_util::TryStreamExt;
use percent_encoding::percent_decode_str;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, pin::pin};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Config, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

/// No statement reads more than a page of rows, so one that takes this long is lost.
const PATIENCE: Duration = Duration::from_secs(10);

/// How to reach a server.
///
/// Any TLS verifies the certificate and the host name. Without `sslmode`, only a server on this
/// machine is reached in the clear.
#[derive(Clone)]
pub(super) struct Address {
    config: Config,
    tls: MakeRustlsConnect,
}

impl FromStr for Address {
    type Err = Problem;

    fn from_str(url: &str) -> Result<Self> {
        // tokio-postgres knows neither `sslrootcert` nor the `verify-` modes.
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut root_file, mut others) = (None, None, Vec::new());
        for pair in query.split('&') {
            match pair.split_once('=') {
                Some(("sslmode", value)) => mode = Some(value),
                Some(("sslrootcert", "system")) => {}
                Some(("sslrootcert", path)) => {
                    root_file = Some(percent_decode_str(path).decode_utf8_lossy())
                }
                _ => others.push(pair),
            }
        }
        let mut config: Config = format!("{base}?{}", others.join("&")).parse()?;
        let stays_here = config.get_hosts().iter().all(is_local)
            && config.get_hostaddrs().iter().all(IpAddr::is_loopback);
        let mode = match mode {
            None if root_file.is_none() && stays_here => SslMode::Disable,
            Some("disable") => SslMode::Disable,
            Some("prefer") => SslMode::Prefer,
            None | Some("require" | "verify-ca" | "verify-full") => SslMode::Require,
            Some(other) => {
                return Err(failure(format!(
                    "sslmode={other} is not disable, prefer or verify-full"
                )));
            }
        };
        config.ssl_mode(mode).application_name("onecave");

        let mut roots = rustls::RootCertStore::empty();
        roots.add_parsable_certificates(match root_file {
            Some(path) => CertificateDer::pem_file_iter(&*path)
                .and_then(Iterator::collect)
                .map_err(|error| failure(format!("cannot read sslrootcert {path}: {error}")))?,
            None if mode == SslMode::Disable => Vec::new(),
            None => rustls_native_certs::load_native_certs().certs,
        });
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but its successor is a far larger C build"
        )]
        let provider = rustls::crypto::ring::default_provider();
        let tls = rustls::ClientConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .map_err(failure)?
            .with_root_certificates(roots)
            .with_no_client_auth();
        Ok(Self {
            config,
            tls: MakeRustlsConnect::new(tls),
        })
    }
}

fn is_local(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(name)) => name,
            _ => "localhost",
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(
            f,
            "postgres://{host}:{port}/{}",
            self.config.get_dbname().unwrap_or_default()
        )
    }
}

impl Address {
    pub fn connect(&self) -> Result<Postgres> {
        let runtime = Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(failure)?;
        let (client, connection) =
            runtime.block_on(patiently(self.config.connect(self.tls.clone())))?;
        runtime.spawn(connection);
        Ok(Postgres {
            client,
            prepared: HashMap::default(),
            runtime,
        })
    }
}

async fn patiently<T>(work: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T> {
    Ok(tokio::time::timeout(PATIENCE, work)
        .await
        .map_err(|_| failure("PostgreSQL did not answer in time"))??)
}

pub(super) struct Postgres {
    client: Client,
    prepared: HashMap<&'static str, Statement>,
    runtime: Runtime,
}

type Parameter<'a> = Box<dyn ToSql + 'a>;

impl Postgres {
    fn run(
        &mut self,
        sql: &'static str,
        parameters: &[Parameter],
        each: &mut dyn FnMut(&dyn Row),
    ) -> Result<()> {
        self.runtime.block_on(patiently(async {
            if !self.prepared.contains_key(sql) {
                self.prepared.insert(sql, self.client.prepare(sql).await?);
            }
            let parameters = parameters
                .iter()
                .map(|parameter| &**parameter as &dyn ToSql);
            let mut rows = pin!(
                self.client
                    .query_raw(&self.prepared[sql], parameters)
                    .await?
            );
            while let Some(row) = rows.try_next().await? {
                each(&row);
            }
            Ok(())
        }))
    }
}

fn parameter<'a>(value: &Value<'a>) -> Parameter<'a> {
    match *value {
        Value::Int(number) => Box::new(number),
        Value::Text(text) => Box::new(text),
        Value::Blob(bytes) => Box::new(bytes),
        Value::Ints(numbers) => Box::new(numbers),
    }
}

/// The values of one column, as an array.
fn column<'a>(values: impl Iterator<Item = Value<'a>>) -> Parameter<'a> {
    let (mut numbers, mut texts, mut blobs) = (Vec::new(), Vec::new(), Vec::new());
    for value in values {
        match value {
            Value::Int(number) => numbers.push(number),
            Value::Text(text) => texts.push(text),
            Value::Blob(bytes) => blobs.push(bytes),
            Value::Ints(_) => unreachable!("no column holds arrays"),
        }
    }
    match (texts.is_empty(), blobs.is_empty()) {
        (false, _) => Box::new(texts),
        (_, false) => Box::new(blobs),
        _ => Box::new(numbers),
    }
}

impl Driver for Postgres {
    fn script(&mut self, sql: &str) -> Result<()> {
        Ok(self.runtime.block_on(self.client.batch_execute(sql))?)
    }

    fn query(
        &mut self,
        sql: &'static str,
        values: &[Value],
        each: &mut dyn FnMut(&dyn Row),
    ) -> Result<()> {
        self.run(sql, &values.iter().map(parameter).collect::<Vec<_>>(), each)
    }

    fn insert(&mut self, sql: &'static str, rows: &[&[Value]]) -> Result<()> {
        let columns: Vec<_> = (0..rows[0].len())
            .map(|index| column(rows.iter().map(|row| row[index])))
            .collect();
        self.run(sql, &columns, &mut |_| ())
    }
}

impl Row for tokio_postgres::Row {
    fn maybe_int(&self, column: usize) -> Option<i64> {
        self.get(column)
    }

    fn maybe_text(&self, column: usize) -> Option<&str> {
        self.get(column)
    }

    fn blob(&self, column: usize) -> &[u8] {
        self.get(column)
    }
}

impl From<tokio_postgres::Error> for Problem {
    fn from(error: tokio_postgres::Error) -> Self {
        // The alternate form includes the chain of causes, where the useful part is.
        failure(format!("{:#}", anyhow::Error::new(error)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_is_reached_in_the_clear_by_default() {
        let mode = |url: &str| {
            url.parse::<Address>()
                .map(|address| address.config.get_ssl_mode())
        };
        assert_eq!(mode("postgres://a@127.0.0.1/b"), Ok(SslMode::Disable));
        assert_eq!(mode("postgres://a@db.example/b"), Ok(SslMode::Require));
        assert_eq!(
            mode("postgres://a@db.example/b?connect_timeout=3&sslmode=disable"),
            Ok(SslMode::Disable)
        );
        assert_eq!(
            mode("postgres://a@localhost/b?sslmode=verify-full"),
            Ok(SslMode::Require)
        );
        assert_eq!(
            mode("postgres://a@localhost/b?hostaddr=192.0.2.1"),
            Ok(SslMode::Require)
        );
        assert!(mode("postgres://a@localhost/b?sslmode=maybe").is_err());
    }

    #[test]
    fn an_address_prints_without_its_password() {
        let address: Address = "postgres://me:secret@localhost:5433/cave".parse().unwrap();
        assert_eq!(address.to_string(), "postgres://localhost:5433/cave");
    }
}
