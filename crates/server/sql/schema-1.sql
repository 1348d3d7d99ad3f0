-- Days are numbers such as 20270102, distances are sixteenths of a unit, and times are Unix milliseconds.
-- For SQLite, BIGINT reads INTEGER and BYTEA reads BLOB.

-- One row. Every writer locks it first, so the numbers it hands out have no gaps and follow commit order.
CREATE TABLE head (
    log BIGINT NOT NULL,
    players BIGINT NOT NULL,
    leagues BIGINT NOT NULL,
    actions BIGINT NOT NULL,
    -- Superseded inputs have been pruned up to this run.
    pruned BIGINT NOT NULL
);
INSERT INTO head VALUES (0, 0, 0, 0, 0);

-- Whatever can alter a board. An entry is the run with the same number, or else some other change to the player.
CREATE TABLE log (
    seq BIGINT PRIMARY KEY,
    player BIGINT NOT NULL
);

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    token_hash BYTEA NOT NULL,
    banned BIGINT NOT NULL DEFAULT 0
);

-- Kept narrow, because a server reads a whole day of it when it starts.
CREATE TABLE runs (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL,
    day BIGINT NOT NULL,
    distance BIGINT NOT NULL,
    -- 0 standing, 1 held, 2 hidden
    state BIGINT NOT NULL,
    -- The random part of its challenge code.
    salt BIGINT NOT NULL,
    -- Hashes of stretches of its inputs, for finding copies.
    prints BYTEA NOT NULL
);
CREATE INDEX runs_by_player ON runs (player, day);
CREATE INDEX held_runs ON runs (id) WHERE state = 1;

CREATE TABLE recordings (
    run BIGINT PRIMARY KEY,
    received BIGINT NOT NULL,
    -- Why it was held, if it was.
    reason TEXT NOT NULL,
    ghost BYTEA NOT NULL,
    -- NULL once pruned.
    inputs BYTEA
);

-- A day's runs arrive together, so their range of ids serves as an index by day.
CREATE TABLE days (
    day BIGINT PRIMARY KEY,
    first_run BIGINT NOT NULL,
    last_run BIGINT NOT NULL
);

CREATE TABLE leagues (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    invite TEXT NOT NULL UNIQUE
);

-- The member with the lowest seat owns the league.
CREATE TABLE members (
    league BIGINT NOT NULL,
    player BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    PRIMARY KEY (league, player)
);
CREATE INDEX members_by_player ON members (player);

-- What operators did, with enough to undo it.
CREATE TABLE actions (
    id BIGINT PRIMARY KEY,
    done BIGINT NOT NULL,
    player BIGINT NOT NULL,
    -- The value changed, as JSON.
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    undone BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX actions_by_player ON actions (player);
