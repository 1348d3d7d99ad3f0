//! An empty database that is removed afterwards.

use onecave_server::Database;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Sqlite,
    Postgres,
}

fn superuser_url() -> String {
    std::env::var("ONECAVE_TEST_POSTGRES")
        .expect("ONECAVE_TEST_POSTGRES is the URL of a PostgreSQL superuser")
}

fn as_superuser(sql: &str) -> Result<(), onecave_server::Problem> {
    superuser_url().parse::<Database>()?.run_script(sql)
}

pub struct Storage {
    /// What `--database` takes.
    pub place: String,
    pub folder: TempDir,
    postgres_name: Option<String>,
}

impl Storage {
    pub fn new(engine: Engine) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        // The system's temporary folder may be in memory, where a commit costs nothing.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        if engine == Engine::Sqlite {
            return Self {
                place: folder.path().join("onecave.db").display().to_string(),
                folder,
                postgres_name: None,
            };
        }
        let name = format!(
            "onecave_{}_{}",
            std::process::id(),
            MADE.fetch_add(1, Relaxed)
        );
        as_superuser(&format!("CREATE DATABASE {name}")).unwrap();
        let place = format!("{}/{name}", superuser_url().rsplit_once('/').unwrap().0);
        Self {
            place,
            folder,
            postgres_name: Some(name),
        }
    }

    pub fn database(&self) -> Database {
        self.place.parse().unwrap()
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if let Some(name) = &self.postgres_name {
            _ = as_superuser(&format!("DROP DATABASE {name} WITH (FORCE)"));
        }
    }
}
