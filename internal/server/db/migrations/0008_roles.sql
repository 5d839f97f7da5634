-- The parts 'login' and 'log' may each have a database of their own. The world's has a row with that
-- database's URL, and that database has one with no URL. The two rows have the same mark.
CREATE TABLE cluster_homes (
    part TEXT PRIMARY KEY,
    url  TEXT NOT NULL, -- with no password
    mark TEXT NOT NULL
);

-- Random text on which all nodes agree.
CREATE TABLE cluster_keys (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE cluster_tickets (
    hash    TEXT PRIMARY KEY, -- SHA-256
    account BIGINT NOT NULL,
    ends    BIGINT NOT NULL
);
CREATE INDEX tickets_by_end ON cluster_tickets (ends);

-- A line that may be delivered twice has a name of its own, so that it is kept once.
ALTER TABLE logs ADD COLUMN event TEXT;
CREATE UNIQUE INDEX logs_by_event ON logs (event) WHERE event IS NOT NULL;
