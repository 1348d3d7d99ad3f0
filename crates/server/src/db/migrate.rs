//! Checks a database's schema, and brings it up to date.

use super::{Database, Driver, Value, failure};
use crate::problem::{Problem, Result};

/// Add a file for each change. One that has been released is never edited.
const MIGRATIONS: [&str; 1] = [include_str!("../../sql/schema-1.sql")];

impl Database {
    /// Creates or upgrades the schema, all or nothing.
    pub(crate) fn migrate(&self) -> Result<()> {
        self.apply_migrations()
            .map_err(|problem| self.unopened(problem))
    }

    /// Fails unless it is Onecave's, and gives the number of upgrades that it lacks. It changes nothing.
    pub(crate) fn upgrades_due(&self) -> Result<usize> {
        let version = self
            .connect(false)
            .and_then(|mut driver| self.version(&mut *driver));
        Ok(MIGRATIONS.len() - version.map_err(|problem| self.unopened(problem))?)
    }

    fn unopened(&self, cause: Problem) -> Problem {
        failure(format!("cannot open {self} as Onecave's database: {cause}"))
    }

    fn version(&self, driver: &mut dyn Driver) -> Result<usize> {
        let (mut version, known) = (0, MIGRATIONS.len());
        driver.query(
            self.dialect().statement("schema_version"),
            &[],
            &mut |row| version = row.int(0) as usize,
        )?;
        if version > known {
            return Err(failure(format!(
                "it has schema {version}, from a newer Onecave; this one knows {known}"
            )));
        }
        Ok(version)
    }

    fn apply_migrations(&self) -> Result<()> {
        let (dialect, mut driver) = (self.dialect(), self.connect(true)?);
        driver.script(dialect.statement("begin_migration"))?;
        let version = self.version(&mut *driver)?;
        for (version, sql) in (1..).zip(MIGRATIONS).skip(version) {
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
