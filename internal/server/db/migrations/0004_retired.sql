-- Characters that have ended for good. Each keeps its row in characters, and so its name.
CREATE TABLE retired (
    id BIGINT PRIMARY KEY
);
