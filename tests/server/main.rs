//! The server, over HTTP. One suite runs against both databases.

/// Makes each function of an [`Engine`](support::Engine) a test on SQLite and a test on PostgreSQL.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test(crate::support::Engine::Sqlite) })*
        }
        mod postgres {
            $(#[test] #[ignore = "needs PostgreSQL: run `cargo xtask test`"]
            fn $test() { super::$test(crate::support::Engine::Postgres) })*
        }
    };
}

mod boards;
mod challenges;
mod commands;
mod durability;
mod fixtures;
mod held;
mod leagues;
mod moderation;
#[cfg(target_os = "linux")]
mod outages;
mod overload;
mod players;
mod rig;
mod runs;
mod site;
mod soak;
mod support;
