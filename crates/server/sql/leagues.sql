-- name: add_league
INSERT INTO leagues VALUES ($1, $2, $3)

-- name: league
SELECT name, invite FROM leagues WHERE id = $1

-- name: league_by_invite
SELECT id FROM leagues WHERE invite = $1

-- name: leagues_of
SELECT league FROM members WHERE player = $1 ORDER BY league

-- name: members
SELECT m.player, p.banned FROM members m JOIN players p ON p.id = m.player WHERE m.league = $1 ORDER BY p.banned, m.seat

-- name: add_member
INSERT INTO members SELECT $1, $2, coalesce(max(seat), 0) + 1 FROM members WHERE league = $1

-- name: remove_member
DELETE FROM members WHERE league = $1 AND player = $2

-- name: delete_empty_league
DELETE FROM leagues WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM members WHERE league = $1)

-- name: set_invite
UPDATE leagues SET invite = $2 WHERE id = $1
