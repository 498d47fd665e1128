-- For the game in version-1.sql.
CREATE TABLE checksums_v1 (
    game INTEGER PRIMARY KEY, revision INTEGER NOT NULL, moves INTEGER NOT NULL, digest TEXT NOT NULL
);
INSERT INTO checksums_v1 VALUES (1, 1, 3, '5c54b71613327dbf');
INSERT INTO notes VALUES ('lineage', '{"version": 1, "restore": "5c1d", "replaced": ["9f3a"]}');
