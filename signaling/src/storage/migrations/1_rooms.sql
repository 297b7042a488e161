-- Each migration must be SQL that SQLite and PostgreSQL both take. Once released, it never changes.
CREATE TABLE rooms (
    -- A hash of the room's code.
    id TEXT PRIMARY KEY,
    -- The server that loaded it last, which alone may save it. Times are seconds since 1970.
    owner BIGINT NOT NULL,
    claimed_at BIGINT NOT NULL,
    saved_at BIGINT NOT NULL,
    -- The record is JSON, in this version of its format.
    format BIGINT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX rooms_by_claimed_at ON rooms (claimed_at);
CREATE INDEX rooms_by_saved_at ON rooms (saved_at);
