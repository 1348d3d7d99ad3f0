//! The SQLite driver.

use super::{Driver, Row, Value, failure};
use crate::problem::{Problem, Result};
use rusqlite::vtab::array::{self, Array};
use rusqlite::{Connection, OpenFlags, Statement};
use std::path::Path;
use std::time::Duration;

pub(super) fn connect(path: &Path, create: bool) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // Another server may have just made it, which is as good.
    if create
        && let Err(error) = create_private(path)
        && !path.exists()
    {
        return Err(failure(error));
    }
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(Duration::from_secs(10))?;
    connection.set_prepared_statement_cache_capacity(64);
    array::load_module(&connection)?;
    Ok(connection)
}

/// Makes a new, empty file that other users cannot read: whoever has a run's inputs could send them.
pub(crate) fn create_private(path: &Path) -> std::io::Result<std::fs::File> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

fn bind(statement: &mut Statement, values: &[Value]) -> rusqlite::Result<()> {
    (1usize..)
        .zip(values)
        .try_for_each(|(index, value)| match *value {
            Value::Int(number) => statement.raw_bind_parameter(index, number),
            Value::Text(text) => statement.raw_bind_parameter(index, text),
            Value::Blob(bytes) => statement.raw_bind_parameter(index, bytes),
            Value::Ints(numbers) => statement.raw_bind_parameter(
                index,
                Array::new(numbers.iter().map(|&number| number.into()).collect()),
            ),
        })
}

impl Driver for Connection {
    fn script(&mut self, sql: &str) -> Result<()> {
        Ok(self.execute_batch(sql)?)
    }

    fn query(
        &mut self,
        sql: &'static str,
        values: &[Value],
        each: &mut dyn FnMut(&dyn Row),
    ) -> Result<()> {
        let mut statement = self.prepare_cached(sql)?;
        bind(&mut statement, values)?;
        let mut rows = statement.raw_query();
        while let Some(row) = rows.next()? {
            each(row);
        }
        Ok(())
    }

    fn insert(&mut self, sql: &'static str, rows: &[&[Value]]) -> Result<()> {
        let mut statement = self.prepare_cached(sql)?;
        for row in rows {
            bind(&mut statement, row)?;
            statement.raw_execute()?;
        }
        Ok(())
    }
}

impl Row for rusqlite::Row<'_> {
    fn maybe_int(&self, column: usize) -> Option<i64> {
        self.get_ref_unwrap(column)
            .as_i64_or_null()
            .expect("the column holds integers")
    }

    fn maybe_text(&self, column: usize) -> Option<&str> {
        self.get_ref_unwrap(column)
            .as_str_or_null()
            .expect("the column holds text")
    }

    fn blob(&self, column: usize) -> &[u8] {
        self.get_ref_unwrap(column)
            .as_blob()
            .expect("the column holds bytes")
    }
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        failure(error)
    }
}
