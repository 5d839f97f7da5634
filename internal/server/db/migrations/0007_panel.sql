-- Those who are signed in to the admin panel.
CREATE TABLE panel_sessions (
    hash    TEXT PRIMARY KEY, -- SHA-256 of the cookie
    account BIGINT NOT NULL,
    stamp   TEXT   NOT NULL,  -- changes with the account's password
    ends    BIGINT NOT NULL
);

-- What each server process measured in the quarter of a minute before a moment.
CREATE TABLE samples (
    at         BIGINT NOT NULL,
    players    BIGINT NOT NULL,
    tick_mean  BIGINT NOT NULL, -- microseconds, as are the next three
    tick_worst BIGINT NOT NULL,
    lag_mean   BIGINT NOT NULL,
    lag_worst  BIGINT NOT NULL,
    sent       BIGINT NOT NULL, -- bytes a second
    received   BIGINT NOT NULL
);
CREATE INDEX samples_in_order ON samples (at);

-- How many of an item there were at the end of an hour. An hour in which that stayed the same has no row.
CREATE TABLE totals (
    proto TEXT   NOT NULL,
    hour  BIGINT NOT NULL, -- its start
    count BIGINT NOT NULL,
    PRIMARY KEY (proto, hour)
);

-- Handlers that failed, one row for each way of failing.
CREATE TABLE faults (
    handler   TEXT   NOT NULL,
    place     TEXT   NOT NULL,
    text      TEXT   NOT NULL,
    times     BIGINT NOT NULL,
    -- The rest is of the latest time.
    at        BIGINT NOT NULL,
    zone      TEXT   NOT NULL,
    stack     TEXT   NOT NULL,
    recording TEXT   NOT NULL,
    PRIMARY KEY (handler, place, text)
);
