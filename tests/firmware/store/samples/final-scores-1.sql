-- A finished game, to follow version-1.sql.
CREATE TABLE final_scores_v1 (game INTEGER PRIMARY KEY, digest TEXT, scores TEXT);
INSERT INTO final_scores_v1 VALUES(2,'cd3074bb0baa43d9','[[4,2],[0,1],[4,2],[0],null,[],[]]');
INSERT INTO games VALUES(2,'e71dd645dbb54d78a1774fc8881c20ef',1,2,1000.0,1000.0,'cargo','["Ann", "Bob"]','{"rounds": "1"}','over',0,'{}',NULL,'{}');
INSERT INTO moves VALUES(2,0,'roll 4 5 6 2 2','camera');
INSERT INTO moves VALUES(2,1,'stop','button');
INSERT INTO moves VALUES(2,2,'roll 4 5 6 1 1','camera');
INSERT INTO moves VALUES(2,3,'stop','button');
