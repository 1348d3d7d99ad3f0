-- name: add_runs (sqlite)
INSERT INTO runs VALUES ($1, $2, $3, $4, $5, $6, $7)

-- name: add_runs (postgres)
INSERT INTO runs
SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[])

-- name: add_recordings (sqlite)
INSERT INTO recordings VALUES ($1, $2, $3, $4, $5)

-- name: add_recordings (postgres)
INSERT INTO recordings SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::bytea[], $5::bytea[])

-- name: extend_day
INSERT INTO days VALUES ($1, $2, $3) ON CONFLICT (day) DO UPDATE SET last_run = excluded.last_run

-- name: day_range
SELECT first_run, last_run FROM days WHERE day = $1

-- name: days_between
SELECT day FROM days WHERE day >= $1 AND day <= $2 ORDER BY day

-- name: runs_between
SELECT id, player, day, distance, state, salt, prints FROM runs WHERE id >= $1 AND id <= $2 AND day + 0 = $3 ORDER BY id

-- name: runs_of
SELECT id, player, day, distance, state, salt FROM runs WHERE player = ANY($1) AND day >= $2 AND day <= $3

-- name: run
SELECT id, player, day, distance, state, salt FROM runs WHERE id = $1

-- name: held_runs
SELECT id, player, day, distance, state, salt FROM runs
WHERE state = 1 AND (SELECT banned FROM players p WHERE p.id = player) = 0 ORDER BY id LIMIT $1

-- name: count_held
SELECT count(*) FROM runs WHERE state = 1 AND (SELECT banned FROM players p WHERE p.id = player) = 0

-- name: set_state
UPDATE runs SET state = $2 WHERE id = $1

-- name: ghost
SELECT ghost FROM recordings WHERE run = $1

-- name: reason
SELECT reason FROM recordings WHERE run = $1

-- name: inputs
SELECT inputs FROM recordings WHERE run = ANY($1) AND inputs IS NOT NULL

-- name: received_after
SELECT run, received FROM recordings WHERE run > $1 ORDER BY run LIMIT $2

-- name: prune_inputs
UPDATE recordings SET inputs = NULL
WHERE run > $1 AND run <= $2 AND inputs IS NOT NULL AND EXISTS (
    SELECT 1 FROM runs this
    JOIN runs better ON better.player = this.player AND better.day = this.day
    WHERE this.id = recordings.run AND better.state = 0 AND better.distance > this.distance
)
