BEGIN TRANSACTION;
CREATE TABLE games (
            number INTEGER PRIMARY KEY,
            uid TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL,
            change INTEGER NOT NULL UNIQUE,
            started REAL NOT NULL,
            updated REAL NOT NULL,
            game TEXT NOT NULL,
            players TEXT NOT NULL,
            rules TEXT NOT NULL,
            status TEXT NOT NULL,
            coached INTEGER NOT NULL,
            house TEXT NOT NULL,
            seconds_left REAL,
            extra TEXT NOT NULL
        );
INSERT INTO "games" VALUES(1,'a',1,1,1.79816794876372909543e+09,1.79816794876372909543e+09,'share-the-wealth','["Zo\u00eb", "Bob''); DROP TABLE games;--"]','{"minutes": "10"}','playing',1,'{"1": "hard"}',412.5,'{"seed": 7}');
CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games,
            position INTEGER NOT NULL,
            line TEXT NOT NULL,
            source TEXT NOT NULL,
            PRIMARY KEY (game, position)
        ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'roll 1 3 1 4 4','camera');
INSERT INTO "moves" VALUES(1,1,'keep 1 1','button');
INSERT INTO "moves" VALUES(1,2,'roll 2 2 5','typed');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "notes" VALUES('identity','"301ec1b71595484885bbcd04cc191447"');
INSERT INTO "notes" VALUES('preferences','{"sound": false}');
COMMIT;
PRAGMA user_version=1;
