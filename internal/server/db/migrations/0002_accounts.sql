-- Times are seconds since 1970. No id is ever used twice.

CREATE TABLE accounts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT   NOT NULL,
    name_key TEXT   NOT NULL UNIQUE, -- the same for names that look alike
    password TEXT   NOT NULL,        -- an argon2id hash in PHC form
    role     TEXT   NOT NULL DEFAULT 'player' CHECK (role IN ('player', 'builder', 'moderator', 'admin')),
    created  BIGINT NOT NULL
);

-- A character that was imported has no account, and may have no key, until it is claimed.
CREATE TABLE characters (
    id       INTEGER PRIMARY KEY AUTOINCREMENT CHECK (id BETWEEN 1 AND 1099511627775),
    account  BIGINT REFERENCES accounts (id),
    name     TEXT   NOT NULL,
    name_key TEXT   UNIQUE,
    look     TEXT   NOT NULL,
    created  BIGINT NOT NULL,
    CHECK (account IS NULL OR name_key IS NOT NULL)
);
CREATE INDEX characters_by_account ON characters (account);

-- At most one row a character, so the table needs no sweeping.
CREATE TABLE sessions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    character_id BIGINT NOT NULL UNIQUE REFERENCES characters (id) ON DELETE CASCADE,
    token_hash   TEXT   NOT NULL UNIQUE, -- SHA-256
    used         BIGINT NOT NULL
);
