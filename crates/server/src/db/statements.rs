//! Finds the statements of `sql/` by name, in each database's dialect.
//!
//! A statement starts at `-- name: NAME`, or at `-- name: NAME (sqlite)` or `(postgres)` where the two differ.

use foldhash::HashMap;
use std::sync::LazyLock;

const FILES: [&str; 5] = [
    include_str!("../../sql/session.sql"),
    include_str!("../../sql/log.sql"),
    include_str!("../../sql/players.sql"),
    include_str!("../../sql/runs.sql"),
    include_str!("../../sql/leagues.sql"),
];

type Statements = HashMap<&'static str, String>;

#[derive(Clone, Copy)]
pub(super) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// # Panics
    /// If there is no such statement.
    pub fn statement(self, name: &str) -> &'static str {
        static SQLITE: LazyLock<Statements> = LazyLock::new(|| Dialect::Sqlite.read("(sqlite)"));
        static POSTGRES: LazyLock<Statements> =
            LazyLock::new(|| Dialect::Postgres.read("(postgres)"));
        let statements = match self {
            Self::Sqlite => &SQLITE,
            Self::Postgres => &POSTGRES,
        };
        statements
            .get(name)
            .unwrap_or_else(|| panic!("no statement is named {name}"))
    }

    /// Shared statements are written as PostgreSQL reads them.
    pub fn translate(self, sql: &str) -> String {
        match self {
            Self::Sqlite => sql
                .replace('$', "?")
                .replace("= ANY(", "IN rarray(")
                .replace("BIGINT", "INTEGER")
                .replace("BYTEA", "BLOB"),
            Self::Postgres => sql.to_owned(),
        }
    }

    fn read(self, own_mark: &str) -> Statements {
        let statement = |block: &'static str| {
            let (heading, sql) = block.split_once('\n')?;
            let (name, mark) = heading
                .trim()
                .split_once(' ')
                .unwrap_or((heading.trim(), own_mark));
            (mark == own_mark).then(|| (name, self.translate(sql.trim())))
        };
        FILES
            .iter()
            .flat_map(|file| file.split("-- name: "))
            .filter_map(statement)
            .collect()
    }
}
