//! One small interface to SQLite and PostgreSQL, so that all logic above it is written once.

mod migrate;
mod postgres;
mod sqlite;
mod statements;

pub(crate) use sqlite::create_private;

use crate::problem::{Code, Problem, Result};
use onecave_game::Day;
use statements::Dialect;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// Where the data lives: a SQLite file or a PostgreSQL server.
#[derive(Clone)]
pub struct Database(Place);

#[derive(Clone)]
enum Place {
    Sqlite(PathBuf),
    Postgres(Box<postgres::Address>),
}

impl Database {
    /// The SQLite file at `path`.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self(Place::Sqlite(path.into()))
    }

    /// The path of the file, if this is SQLite.
    pub fn path(&self) -> Option<&Path> {
        match &self.0 {
            Place::Sqlite(path) => Some(path),
            Place::Postgres(_) => None,
        }
    }

    /// Runs statements as they are written, to load a dump or seed a benchmark.
    pub fn run_script(&self, sql: &str) -> Result<()> {
        self.connect(true)?.script(sql)
    }

    fn dialect(&self) -> Dialect {
        match self.0 {
            Place::Sqlite(_) => Dialect::Sqlite,
            Place::Postgres(_) => Dialect::Postgres,
        }
    }

    fn connect(&self, create: bool) -> Result<Box<dyn Driver>> {
        let mut driver: Box<dyn Driver> = match &self.0 {
            Place::Sqlite(path) => Box::new(sqlite::connect(path, create)?),
            Place::Postgres(address) => Box::new(address.connect()?),
        };
        driver.script(self.dialect().statement("configure"))?;
        Ok(driver)
    }
}

impl FromStr for Database {
    type Err = Problem;

    /// Reads a `postgres://` URL, or else a path.
    fn from_str(text: &str) -> Result<Self> {
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => {
                Ok(Self(Place::Postgres(Box::new(text.parse()?))))
            }
            Some((scheme, _)) => Err(failure(format!(
                "{scheme}:// is not supported: give a postgres:// URL or the path of a file"
            ))),
            None if text.is_empty() || text == ":memory:" => {
                Err(failure("the database needs the path of a file"))
            }
            None => Ok(Self::file(text)),
        }
    }
}

/// Never shows a password.
impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Place::Sqlite(path) => path.display().fmt(f),
            Place::Postgres(address) => address.fmt(f),
        }
    }
}

pub(crate) fn failure(cause: impl fmt::Display) -> Problem {
    Code::Unavailable.because(cause)
}

/// A parameter of a statement.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Int(i64),
    Text(&'a str),
    Blob(&'a [u8]),
    /// For `= ANY($1)`.
    Ints(&'a [i64]),
}

impl From<Day> for Value<'_> {
    fn from(day: Day) -> Self {
        Self::Int(day.number().into())
    }
}

/// A row of a result. Asking for the wrong type is a bug, and panics.
pub(crate) trait Row {
    fn maybe_int(&self, column: usize) -> Option<i64>;
    fn maybe_text(&self, column: usize) -> Option<&str>;
    fn blob(&self, column: usize) -> &[u8];

    fn int(&self, column: usize) -> i64 {
        self.maybe_int(column).expect("the column is not null")
    }

    fn text(&self, column: usize) -> &str {
        self.maybe_text(column).expect("the column is not null")
    }
}

trait Driver {
    fn script(&mut self, sql: &str) -> Result<()>;
    fn query(
        &mut self,
        sql: &'static str,
        values: &[Value],
        each: &mut dyn FnMut(&dyn Row),
    ) -> Result<()>;
    fn insert(&mut self, sql: &'static str, rows: &[&[Value]]) -> Result<()>;
}

/// A connection that opens when first used, and again after any failure.
///
/// Statements are named, and live in `sql/`.
pub(crate) struct Connection {
    database: Database,
    driver: Option<Box<dyn Driver>>,
}

impl Connection {
    pub fn new(database: &Database) -> Self {
        Self {
            database: database.clone(),
            driver: None,
        }
    }

    /// Closing the connection after a failure also rolls back whatever it was in the middle of.
    fn with(
        &mut self,
        name: &str,
        call: impl FnOnce(&mut dyn Driver, &'static str) -> Result<()>,
    ) -> Result<()> {
        let mut driver = match self.driver.take() {
            Some(driver) => driver,
            None => self.database.connect(false)?,
        };
        call(&mut *driver, self.database.dialect().statement(name))?;
        self.driver = Some(driver);
        Ok(())
    }

    pub fn each(
        &mut self,
        name: &str,
        values: &[Value],
        mut each: impl FnMut(&dyn Row),
    ) -> Result<()> {
        self.with(name, |driver, sql| driver.query(sql, values, &mut each))
    }

    pub fn all<T>(
        &mut self,
        name: &str,
        values: &[Value],
        read: impl Fn(&dyn Row) -> T,
    ) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.each(name, values, |row| rows.push(read(row)))?;
        Ok(rows)
    }

    pub fn one<T>(
        &mut self,
        name: &str,
        values: &[Value],
        read: impl Fn(&dyn Row) -> T,
    ) -> Result<Option<T>> {
        Ok(self.all(name, values, read)?.pop())
    }

    pub fn execute(&mut self, name: &str, values: &[Value]) -> Result<()> {
        self.each(name, values, |_| ())
    }

    /// Inserts many rows. The statement takes one row for SQLite, and an array per column for PostgreSQL.
    pub fn insert<const N: usize>(&mut self, name: &str, rows: &[[Value; N]]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let rows: Vec<&[Value]> = rows.iter().map(|row| &row[..]).collect();
        self.with(name, |driver, sql| driver.insert(sql, &rows))
    }

    /// Runs `work` in a transaction, which commits only if it succeeds.
    pub fn transaction<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.execute("begin", &[])?;
        let outcome = work(self);
        if outcome.is_ok() {
            self.execute("commit", &[])?;
        } else if self.driver.is_some() {
            self.execute("rollback", &[])?;
        }
        outcome
    }

    /// Runs `read`, and once more if it finds that the connection died while it lay idle.
    pub fn retrying<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let was_open = self.driver.is_some();
        match read(self) {
            Err(problem) if was_open && problem.is_database() => read(self),
            outcome => outcome,
        }
    }
}
