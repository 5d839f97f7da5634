-- One row a zone. A commit must name the zone's epoch, and a tick above this one. The row of a
-- private copy that has ended is renamed "@free/NUMBER" for the next to take, because ids contain the number.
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
    addressee BIGINT, -- the character for whom a letter waits; its zone is then empty
    data      TEXT NOT NULL -- JSON
);
CREATE INDEX inbox_by_addressee ON inbox (addressee, id) WHERE addressee IS NOT NULL;

-- How many of each item each map's zones have ever made and destroyed.
CREATE TABLE ledger (
    zone      TEXT   NOT NULL,
    proto     TEXT   NOT NULL,
    made      BIGINT NOT NULL,
    destroyed BIGINT NOT NULL,
    PRIMARY KEY (zone, proto)
);
