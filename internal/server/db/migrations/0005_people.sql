-- A deleted account keeps its row, with no name or password, so that its characters' names stay taken.
ALTER TABLE accounts ADD COLUMN guest   BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE accounts ADD COLUMN deleted BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE accounts ADD COLUMN seen    BIGINT  NOT NULL DEFAULT 0;  -- when it last entered or left the world
ALTER TABLE accounts ADD COLUMN address TEXT    NOT NULL DEFAULT ''; -- and from where
CREATE INDEX staff_accounts ON accounts (role) WHERE role <> 'player';

-- One-use codes: 'invite', 'reset' for one account, and 'setup' for the first admin.
CREATE TABLE codes (
    hash    TEXT PRIMARY KEY, -- SHA-256
    purpose TEXT   NOT NULL,
    account BIGINT NOT NULL,
    ends    BIGINT NOT NULL
);

-- Each 'ban' or 'mute' is of an account, or else of a network such as 192.0.2.7/32.
CREATE TABLE sanctions (
    kind    TEXT   NOT NULL,
    account BIGINT NOT NULL,
    network TEXT   NOT NULL,
    ends    BIGINT NOT NULL, -- 0 for never
    reason  TEXT   NOT NULL,
    at      BIGINT NOT NULL,
    set_by  TEXT   NOT NULL,
    PRIMARY KEY (kind, account, network)
);

CREATE TABLE reports (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    at            BIGINT NOT NULL,
    reporter      BIGINT NOT NULL, -- an account
    reporter_name TEXT   NOT NULL,
    accused       BIGINT NOT NULL, -- a character
    reason        TEXT   NOT NULL,
    resolved_by   TEXT   NOT NULL DEFAULT '',
    note          TEXT   NOT NULL DEFAULT ''
);

-- The logs 'chat', 'trade' and 'audit', and as 'report' the copies of chat that reports keep.
CREATE TABLE logs (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    log     TEXT   NOT NULL,
    at      BIGINT NOT NULL,
    actor   BIGINT NOT NULL, -- a character, or 0
    name    TEXT   NOT NULL,
    other   BIGINT NOT NULL, -- the character whispered to or traded with, or the report
    via     TEXT   NOT NULL,
    zone    TEXT   NOT NULL,
    text    TEXT   NOT NULL,
    outcome TEXT   NOT NULL DEFAULT '',
    words   TEXT   NOT NULL  -- the name and the text in lower case, for searches
);
CREATE INDEX logs_in_order ON logs (log, id);
CREATE INDEX logs_by_actor ON logs (actor) WHERE actor <> 0;

-- What holm admin asks of a running server. A row lasts only until its answer has been read.
CREATE TABLE orders (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    at     BIGINT NOT NULL,
    act    TEXT   NOT NULL,
    args   TEXT   NOT NULL, -- JSON
    state  TEXT   NOT NULL DEFAULT 'waiting', -- then 'taken', and 'done' or 'failed'
    answer TEXT   NOT NULL DEFAULT ''
);
