-- name: head
SELECT log, players, leagues, actions, pruned FROM head

-- name: lock_head (sqlite)
SELECT log, players, leagues, actions, pruned FROM head

-- name: lock_head (postgres)
SELECT log, players, leagues, actions, pruned FROM head FOR UPDATE

-- name: save_head
UPDATE head SET log = $1, players = $2, leagues = $3, actions = $4, pruned = $5

-- name: append_log (sqlite)
INSERT INTO log VALUES ($1, $2)

-- name: append_log (postgres)
INSERT INTO log SELECT * FROM unnest($1::bigint[], $2::bigint[])

-- name: read_log
SELECT r.id, l.player, r.day, r.distance, r.state, r.salt, r.prints, p.name
FROM log l
LEFT JOIN runs r ON r.id = l.seq
LEFT JOIN players p ON p.id = l.player AND p.banned = 0
WHERE l.seq > $1 AND l.seq <= $2
ORDER BY l.seq

-- name: oldest_log
SELECT seq FROM log ORDER BY seq LIMIT 1

-- name: trim_log
DELETE FROM log WHERE seq <= $1
