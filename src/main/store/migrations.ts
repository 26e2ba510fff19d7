/**
 * Entry n takes a project from version n to n + 1. Add to the end; never edit one that has been released.
 *
 * `id` is the same on every machine, and is what rows refer to. `position` is local, and keeps the order.
 * Large JSON columns come last, so that reading the others skips them.
 */
export const MIGRATIONS = [
  `
  CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at TEXT NOT NULL
  ) STRICT;

  CREATE TABLE demonstrations (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    session TEXT NOT NULL REFERENCES sessions (id),
    source_name TEXT NOT NULL, -- its id in its source
    name TEXT NOT NULL UNIQUE, -- its id in an export: the same, unless that was taken
    fingerprint TEXT NOT NULL UNIQUE, -- of its exported form
    search_text TEXT NOT NULL,
    objects INTEGER NOT NULL,
    body TEXT NOT NULL -- its exported form, without the sentences
  ) STRICT;
  CREATE INDEX demonstrations_by_session ON demonstrations (session);
  CREATE INDEX demonstrations_for_search ON demonstrations (position, id, search_text);

  CREATE TABLE sentences (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    demonstration TEXT NOT NULL REFERENCES demonstrations (id) ON DELETE CASCADE,
    source_name TEXT NOT NULL,
    name TEXT NOT NULL, -- repeats only where one source repeats it
    search_text TEXT NOT NULL,
    generated INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX sentences_by_demonstration ON sentences (demonstration, position, search_text);
  CREATE INDEX sentences_by_name ON sentences (name);
  CREATE INDEX generated_sentences ON sentences (generated) WHERE generated = 1;

  CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    seed INTEGER NOT NULL,
    data_fingerprint TEXT NOT NULL,
    product_version TEXT NOT NULL,
    created_at TEXT NOT NULL,
    seconds REAL,
    settings TEXT NOT NULL
  ) STRICT;

  CREATE TABLE models (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    run TEXT REFERENCES runs (id), -- null for an imported model
    name TEXT NOT NULL,
    method TEXT NOT NULL,
    seed INTEGER NOT NULL,
    sentences_used INTEGER NOT NULL,
    sentences_skipped INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    file TEXT NOT NULL -- the text of a model file
  ) STRICT;

  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
  `,
  `
  -- A copy of the data of each run of kind 'experiment', so that it can be resumed, repeated and looked into.
  CREATE TABLE experiment_examples (
    data TEXT NOT NULL, -- the run's data_fingerprint
    position INTEGER NOT NULL,
    is_test INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (data, position)
  ) STRICT;

  CREATE TABLE trials (
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    method TEXT NOT NULL,
    repeat INTEGER NOT NULL,
    fold INTEGER NOT NULL,
    meanings TEXT NOT NULL, -- the concepts that its readings name
    result TEXT NOT NULL,
    PRIMARY KEY (run, number)
  ) STRICT;

  CREATE TABLE failures (
    position INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    trial INTEGER NOT NULL,
    variant TEXT NOT NULL,
    size INTEGER, -- null for the whole training set
    confidence REAL,
    example INTEGER NOT NULL, -- its position in experiment_examples
    text TEXT NOT NULL,
    reasons TEXT NOT NULL, -- by measure
    slips TEXT NOT NULL, -- pairs of gold and given tag
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX failures_in_order ON failures (run, variant, size, confidence DESC, trial);
  `,
  `
  CREATE TABLE takes (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE, -- its frames are in recordings/ID.mcap
    session TEXT NOT NULL REFERENCES sessions (id),
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    created_at TEXT NOT NULL,
    start REAL NOT NULL, -- seconds, by the frames' own clock
    end REAL NOT NULL,
    is_processed INTEGER NOT NULL DEFAULT 0,
    problem TEXT,
    report TEXT NOT NULL,
    corrections TEXT NOT NULL DEFAULT '{}',
    set_aside TEXT, -- while it is discarded: the rows of its demonstrations
    processed TEXT NOT NULL DEFAULT 'null' -- what was seen, before the corrections
  ) STRICT;

  CREATE TABLE clips (
    demonstration TEXT PRIMARY KEY REFERENCES demonstrations (id) ON DELETE CASCADE,
    take TEXT NOT NULL REFERENCES takes (id),
    start REAL NOT NULL,
    end REAL NOT NULL,
    is_outdated INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX clips_by_take ON clips (take);
  `,
  `
  CREATE INDEX sentences_by_author ON sentences (body ->> 'writtenBy', demonstration) WHERE body ->> 'writtenBy' IS NOT NULL;
  CREATE INDEX conflicting_sentences ON sentences (demonstration) WHERE body ->> 'conflictsWith' IS NOT NULL;

  CREATE TABLE steps (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    author TEXT NOT NULL,
    summary TEXT NOT NULL,
    is_merge INTEGER NOT NULL,
    is_undone INTEGER NOT NULL DEFAULT 0,
    created_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX steps_by_author ON steps (author, is_undone);

  CREATE TABLE changes (
    step INTEGER NOT NULL REFERENCES steps (position) ON DELETE CASCADE,
    item TEXT NOT NULL, -- the id of a sentence or a demonstration
    was_binned INTEGER NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL
  ) STRICT;
  CREATE INDEX changes_by_step ON changes (step);

  -- Every edit that has gone into a sentence, on any machine. They outlive it, so a merge knows that it was deleted.
  CREATE TABLE revisions (
    sentence TEXT NOT NULL,
    revision TEXT NOT NULL,
    step INTEGER NOT NULL,
    PRIMARY KEY (sentence, revision)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE bin (
    position INTEGER PRIMARY KEY,
    item TEXT NOT NULL UNIQUE,
    demonstration TEXT NOT NULL,
    step INTEGER NOT NULL,
    deleted_by TEXT NOT NULL,
    deleted_at TEXT NOT NULL,
    record TEXT NOT NULL
  ) STRICT;
  CREATE INDEX bin_by_demonstration ON bin (demonstration);
  `,
]
