-- name: add_players (sqlite)
INSERT INTO players (id, name, token_hash) VALUES ($1, $2, $3)

-- name: add_players (postgres)
INSERT INTO players (id, name, token_hash) SELECT * FROM unnest($1::bigint[], $2::text[], $3::bytea[])

-- name: players
SELECT id, name, token_hash, banned FROM players WHERE id = ANY($1)

-- name: names
SELECT id, name FROM players WHERE id = ANY($1) AND banned = 0

-- name: names_between
SELECT id, name FROM players WHERE id >= $1 AND id <= $2 AND banned = 0 ORDER BY id

-- name: players_named
SELECT id, name, token_hash, banned FROM players
WHERE replace(lower(name), lower($1), '') <> lower(name)
ORDER BY id DESC LIMIT 100

-- name: rename_player
UPDATE players SET name = $2 WHERE id = $1

-- name: ban_player
UPDATE players SET banned = $2 WHERE id = $1

-- name: delete_recordings
DELETE FROM recordings WHERE run IN (SELECT id FROM runs WHERE player = $1)

-- name: delete_runs
DELETE FROM runs WHERE player = $1

-- name: delete_actions
DELETE FROM actions WHERE player = $1

-- name: delete_player
DELETE FROM players WHERE id = $1

-- name: add_action
INSERT INTO actions (id, done, player, old, new) VALUES ($1, $2, $3, $4, $5)

-- name: actions_up_to
SELECT id, done, player, old, new, undone FROM actions WHERE id <= $1 ORDER BY id DESC LIMIT $2

-- name: last_action_in_force
SELECT id FROM actions WHERE undone = 0 ORDER BY id DESC LIMIT 1

-- name: mark_undone
UPDATE actions SET undone = 1 WHERE id = $1
