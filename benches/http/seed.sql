-- Fills a day's board behind player 1 and run 1, which came over HTTP. Everyone gets the same secret
-- and the same recording. Runs arrive in scrambled order of player, and most distances are tied.
BEGIN;

WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i <= {players})
INSERT INTO players (id, name, token_hash)
SELECT i, 'Nimble Otter ' || i, (SELECT token_hash FROM players WHERE id = 1) FROM n;

INSERT INTO runs
SELECT id, id * 611953 % {players} + 2, {day}, 5000 + id * 7919 % 2500 * 45, 0, 0, {random_prints}
FROM players WHERE id > 1;

INSERT INTO recordings
SELECT runs.id, received, reason, ghost, inputs FROM runs, recordings WHERE runs.id > 1 AND recordings.run = 1;

INSERT INTO log SELECT id, player FROM runs WHERE id > 1;
UPDATE head SET log = {players} + 1, players = {players} + 1;
UPDATE days SET last_run = {players} + 1;

COMMIT;
