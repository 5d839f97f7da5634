-- These tables describe a running cluster, and hold nothing of the world.

-- One row, which every change to the roster writes first, so that such changes take turns.
CREATE TABLE cluster_state (
    one     BIGINT  PRIMARY KEY,
    term    BIGINT  NOT NULL, -- counts those changes
    edition BIGINT  NOT NULL, -- counts changes of content
    digest  TEXT    NOT NULL, -- of the content
    settled BOOLEAN NOT NULL  -- no zone runs an earlier edition, and the save has this one's names
);

CREATE TABLE cluster_content (
    one      BIGINT PRIMARY KEY,
    manifest TEXT NOT NULL, -- JSON: each file's hash
    files    TEXT NOT NULL  -- JSON: the files of a reload, for the other nodes; otherwise empty
);

-- A node whose beat stops rising is deleted by the others, with its leases.
CREATE TABLE cluster_nodes (
    id       BIGINT  PRIMARY KEY,
    name     TEXT    NOT NULL UNIQUE,
    roles    TEXT    NOT NULL, -- with commas between
    version  TEXT    NOT NULL,
    edition  BIGINT  NOT NULL,
    beat     BIGINT  NOT NULL,
    players  BIGINT  NOT NULL, -- in its zones
    draining BOOLEAN NOT NULL,
    deaf     BOOLEAN NOT NULL  -- it cannot reach NATS
);

CREATE TABLE cluster_leases (
    zone TEXT   PRIMARY KEY,
    node BIGINT NOT NULL,
    term BIGINT NOT NULL
);

CREATE INDEX inbox_by_zone ON inbox (zone, id) WHERE addressee IS NULL;
