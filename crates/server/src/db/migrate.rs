//! Brings a database's schema up to date.

use super::{Database, Value, failure};
use crate::problem::Result;

/// Add a file for each change. One that has been released is never edited.
const MIGRATIONS: [&str; 1] = [include_str!("../../sql/schema-1.sql")];

impl Database {
    /// Creates or upgrades the schema, all or nothing.
    pub(crate) fn migrate(&self) -> Result<()> {
        self.apply_migrations()
            .map_err(|problem| failure(format!("cannot open the database {self}: {problem}")))
    }

    fn apply_migrations(&self) -> Result<()> {
        let (dialect, mut driver) = (self.dialect(), self.connect(true)?);
        driver.script(dialect.statement("begin_migration"))?;
        let mut version = 0;
        driver.query(dialect.statement("schema_version"), &[], &mut |row| {
            version = row.int(0)
        })?;
        let missing = MIGRATIONS.get(version as usize..).ok_or_else(|| {
            failure(format!(
                "it has schema {version}, from a newer Onecave; this one knows {}",
                MIGRATIONS.len()
            ))
        })?;
        for (version, sql) in (version + 1..).zip(missing) {
            driver.script(&dialect.translate(sql))?;
            driver.query(
                dialect.statement("note_migration"),
                &[Value::Int(version)],
                &mut |_| (),
            )?;
        }
        driver.script(dialect.statement("commit"))
    }
}
