-- Times are seconds since 1970. No id is ever used twice.

CREATE TABLE accounts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT   NOT NULL,
    name_key TEXT   NOT NULL UNIQUE, -- the same for names that look alike
    password TEXT   NOT NULL,        -- an argon2id hash in PHC form
    role     TEXT   NOT NULL DEFAULT 'player' CHECK (role IN ('player', 'builder', 'moderator', 'admin')),
    created  BIGINT NOT NULL
);

-- A character that was imported has no account until it is claimed. Until then its name is
-- exact, and may look like another's.
CREATE TABLE characters (
    id       INTEGER PRIMARY KEY AUTOINCREMENT CHECK (id BETWEEN 1 AND 1099511627775),
    account  BIGINT REFERENCES accounts (id),
    name     TEXT   NOT NULL,
    name_key TEXT   NOT NULL,
    look     TEXT   NOT NULL,
    created  BIGINT NOT NULL,
    -- The rest is for those with no account.
    operator    BOOLEAN NOT NULL DEFAULT FALSE, -- whoever claims it becomes an admin
    claim_hash  TEXT UNIQUE,                    -- SHA-256 of its claim code
    claim_until BIGINT
);
CREATE INDEX characters_by_key ON characters (name_key);
CREATE UNIQUE INDEX owned_keys ON characters (name_key) WHERE account IS NOT NULL;
CREATE UNIQUE INDEX unclaimed_names ON characters (name) WHERE account IS NULL;
CREATE INDEX characters_by_account ON characters (account) WHERE account IS NOT NULL;

-- At most one row a character, so the table needs no sweeping.
CREATE TABLE sessions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    character_id BIGINT NOT NULL UNIQUE REFERENCES characters (id) ON DELETE CASCADE,
    token_hash   TEXT   NOT NULL UNIQUE, -- SHA-256
    used         BIGINT NOT NULL
);
