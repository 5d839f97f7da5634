-- One row a zone. A commit must name the zone's epoch, and a tick above this one.
CREATE TABLE zones (
    number INTEGER PRIMARY KEY,
    name   TEXT   NOT NULL UNIQUE,
    epoch  BIGINT NOT NULL,
    tick   BIGINT NOT NULL,
    head   TEXT   NOT NULL -- JSON: the zone's clock, dice, next id and variables
);

-- One row for each entity that stands in a zone, with all that it holds.
CREATE TABLE entities (
    id    BIGINT PRIMARY KEY,
    zone  TEXT NOT NULL,
    chunk BIGINT, -- NULL for those that are found by id: characters, and authored things that are gone
    data  TEXT NOT NULL -- JSON
);
CREATE INDEX entities_by_chunk ON entities (zone, chunk) WHERE chunk IS NOT NULL;

-- Messages between zones: written with the sender's tick, deleted with the receiver's.
CREATE TABLE inbox (
    id        BIGINT PRIMARY KEY,
    zone      TEXT NOT NULL,
    traveller BIGINT UNIQUE,
    data      TEXT NOT NULL -- JSON
);

-- How many of each item each zone has ever made and destroyed.
CREATE TABLE ledger (
    zone      TEXT   NOT NULL,
    proto     TEXT   NOT NULL,
    made      BIGINT NOT NULL,
    destroyed BIGINT NOT NULL,
    PRIMARY KEY (zone, proto)
);
