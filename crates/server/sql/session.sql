-- name: configure (sqlite)
-- With less than FULL, a power cut can lose a commit that was acknowledged.
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
PRAGMA cache_size = -8000;
PRAGMA journal_size_limit = 67108864;

-- name: configure (postgres)
-- Every statement follows an index. A plan made while a table was small must still do so when it is large.
SET enable_seqscan = off;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET enable_bitmapscan = off;
SET jit = off;
SET plan_cache_mode = force_generic_plan;
SET default_transaction_isolation = 'read committed';
-- A server that freezes must not keep the others from writing.
SET idle_in_transaction_session_timeout = '5s';
SET client_min_messages = warning;
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';

-- name: begin (sqlite)
-- A transaction that reads first and writes later could fail with SQLITE_BUSY.
BEGIN IMMEDIATE

-- name: begin (postgres)
BEGIN

-- name: commit
COMMIT

-- name: rollback
ROLLBACK

-- name: begin_migration (sqlite)
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY);

-- name: begin_migration (postgres)
BEGIN;
-- Servers that start together take turns. The number is "onecave" in ASCII.
SELECT pg_advisory_xact_lock(31365104438376037);
CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY);

-- name: schema_version
SELECT coalesce(max(version), 0) FROM migrations

-- name: note_migration
INSERT INTO migrations VALUES ($1)

-- name: back_up (sqlite)
VACUUM INTO $1
