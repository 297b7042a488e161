-- Each day's best daily runs, one for each player.
CREATE TABLE runs (
    day BIGINT NOT NULL,
    -- A hash of the player's key.
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    score BIGINT NOT NULL,
    -- A hash of its buttons, by which a copy is known.
    inputs BIGINT NOT NULL,
    -- In the calendar's seconds. Of two equal scores, the earlier is first.
    posted_at BIGINT NOT NULL,
    -- The link that proves it, from its #.
    fragment TEXT NOT NULL,
    PRIMARY KEY (day, player)
);

CREATE TABLE links (
    id TEXT PRIMARY KEY,
    posted_at BIGINT NOT NULL,
    -- For a chat's preview.
    title TEXT NOT NULL,
    fragment TEXT NOT NULL
);
CREATE INDEX links_by_posted_at ON links (posted_at);
