-- What happened to items, for holm audit --item. Nothing in play reads it, and old lines are deleted.
CREATE TABLE history (
    line     INTEGER PRIMARY KEY,
    at       BIGINT NOT NULL, -- seconds since 1970
    zone     TEXT   NOT NULL,
    fate     TEXT   NOT NULL,
    item     BIGINT NOT NULL,
    other    BIGINT, -- the stack that it was split from, or that gave to it
    proto    TEXT   NOT NULL,
    count    BIGINT NOT NULL,
    holder   BIGINT NOT NULL, -- 0 on the ground
    held_by  TEXT   NOT NULL,
    cell     TEXT   NOT NULL,
    cause    TEXT   NOT NULL,
    actor    BIGINT NOT NULL,
    acted_by TEXT   NOT NULL
);
CREATE INDEX history_by_item ON history (item);
CREATE INDEX history_by_other ON history (other) WHERE other IS NOT NULL;
