BEGIN TRANSACTION;
CREATE TABLE attempts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    game TEXT NOT NULL,              -- its id
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
INSERT INTO "attempts" VALUES(4,'2026-12-20','4e58722bc5ee');
INSERT INTO "attempts" VALUES(15,'2026-11-30','81c0ef47c163');
INSERT INTO "attempts" VALUES(16,'2026-12-26','0fa5c40325ab');
CREATE TABLE badges (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    badge TEXT NOT NULL,
    marks INTEGER NOT NULL,          -- up to as many as it takes
    earned TEXT NOT NULL,            -- the day of the last of those; empty until there are enough
    announced INTEGER NOT NULL DEFAULT 0,
    past INTEGER NOT NULL DEFAULT 0, -- it is owed to games from before this format
    PRIMARY KEY (player, badge)
) WITHOUT ROWID;
INSERT INTO "badges" VALUES(1,'game',1,'2026-12-25',1,1);
INSERT INTO "badges" VALUES(1,'games_10',1,'',0,0);
INSERT INTO "badges" VALUES(1,'games_250',1,'',0,0);
INSERT INTO "badges" VALUES(1,'rules',1,'',0,0);
INSERT INTO "badges" VALUES(2,'caller',1,'2026-12-25',1,1);
INSERT INTO "badges" VALUES(2,'game',1,'2026-12-25',1,1);
INSERT INTO "badges" VALUES(2,'games_10',2,'',0,0);
INSERT INTO "badges" VALUES(2,'games_250',2,'',0,0);
INSERT INTO "badges" VALUES(2,'rules',2,'',0,0);
INSERT INTO "badges" VALUES(4,'days_100',1,'',0,0);
INSERT INTO "badges" VALUES(4,'days_5',1,'',0,0);
INSERT INTO "badges" VALUES(4,'game',1,'2026-12-20',1,1);
INSERT INTO "badges" VALUES(4,'games_10',1,'',0,0);
INSERT INTO "badges" VALUES(4,'games_250',1,'',0,0);
INSERT INTO "badges" VALUES(4,'rules',1,'',0,0);
INSERT INTO "badges" VALUES(15,'days_100',1,'',0,0);
INSERT INTO "badges" VALUES(15,'days_5',1,'',0,0);
INSERT INTO "badges" VALUES(15,'game',1,'2026-11-30',1,0);
INSERT INTO "badges" VALUES(15,'games_10',1,'',0,0);
INSERT INTO "badges" VALUES(15,'games_250',1,'',0,0);
INSERT INTO "badges" VALUES(15,'rules',1,'',0,0);
INSERT INTO "badges" VALUES(15,'thrown_run',1,'2026-11-30',1,0);
INSERT INTO "badges" VALUES(16,'days_100',1,'',0,0);
INSERT INTO "badges" VALUES(16,'days_5',1,'',0,0);
INSERT INTO "badges" VALUES(16,'game',1,'2026-12-26',1,0);
INSERT INTO "badges" VALUES(16,'games_10',3,'',0,0);
INSERT INTO "badges" VALUES(16,'games_250',3,'',0,0);
INSERT INTO "badges" VALUES(16,'rules',1,'',0,0);
INSERT INTO "badges" VALUES(17,'game',1,'2026-12-29',1,0);
INSERT INTO "badges" VALUES(17,'games_10',1,'',0,0);
INSERT INTO "badges" VALUES(17,'games_250',1,'',0,0);
INSERT INTO "badges" VALUES(17,'luck',1,'2026-12-29',1,0);
INSERT INTO "badges" VALUES(17,'rules',1,'',0,0);
INSERT INTO "badges" VALUES(17,'thrown_run',1,'2026-12-29',1,0);
INSERT INTO "badges" VALUES(23,'game',1,'2027-01-04',1,0);
INSERT INTO "badges" VALUES(23,'games_10',2,'',0,0);
INSERT INTO "badges" VALUES(23,'games_250',2,'',0,0);
INSERT INTO "badges" VALUES(23,'rules',1,'',0,0);
CREATE TABLE banned_networks (network TEXT PRIMARY KEY);
INSERT INTO "banned_networks" VALUES('192.0.2.0/24');
CREATE TABLE bot_records (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    level TEXT NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (player, level)
) WITHOUT ROWID;
INSERT INTO "bot_records" VALUES(2,'medium',0,0,1);
CREATE TABLE career_sums (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules TEXT NOT NULL,
    name TEXT NOT NULL,              -- a box, 'bonus', 'extra', 'cards' or 'five alikes'
    amount INTEGER NOT NULL,
    PRIMARY KEY (player, rules, name)
) WITHOUT ROWID;
INSERT INTO "career_sums" VALUES(1,'yachtzee','bonus',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','cards',1);
INSERT INTO "career_sums" VALUES(1,'yachtzee','chance',19);
INSERT INTO "career_sums" VALUES(1,'yachtzee','drills',3);
INSERT INTO "career_sums" VALUES(1,'yachtzee','drills right',2);
INSERT INTO "career_sums" VALUES(1,'yachtzee','extra',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','five alikes',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','five_kind',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','fives',15);
INSERT INTO "career_sums" VALUES(1,'yachtzee','four_kind',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','fours',8);
INSERT INTO "career_sums" VALUES(1,'yachtzee','full_house',25);
INSERT INTO "career_sums" VALUES(1,'yachtzee','large_straight',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','ones',1);
INSERT INTO "career_sums" VALUES(1,'yachtzee','sixes',6);
INSERT INTO "career_sums" VALUES(1,'yachtzee','small_straight',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','three_kind',23);
INSERT INTO "career_sums" VALUES(1,'yachtzee','threes',6);
INSERT INTO "career_sums" VALUES(1,'yachtzee','twos',4);
INSERT INTO "career_sums" VALUES(2,'classic','bonus',0);
INSERT INTO "career_sums" VALUES(2,'classic','cards',1);
INSERT INTO "career_sums" VALUES(2,'classic','chance',15);
INSERT INTO "career_sums" VALUES(2,'classic','extra',0);
INSERT INTO "career_sums" VALUES(2,'classic','five alikes',0);
INSERT INTO "career_sums" VALUES(2,'classic','five_kind',0);
INSERT INTO "career_sums" VALUES(2,'classic','fives',10);
INSERT INTO "career_sums" VALUES(2,'classic','four_kind',0);
INSERT INTO "career_sums" VALUES(2,'classic','fours',4);
INSERT INTO "career_sums" VALUES(2,'classic','full_house',24);
INSERT INTO "career_sums" VALUES(2,'classic','large_straight',0);
INSERT INTO "career_sums" VALUES(2,'classic','ones',0);
INSERT INTO "career_sums" VALUES(2,'classic','sixes',6);
INSERT INTO "career_sums" VALUES(2,'classic','small_straight',0);
INSERT INTO "career_sums" VALUES(2,'classic','threes',6);
INSERT INTO "career_sums" VALUES(2,'classic','twos',6);
INSERT INTO "career_sums" VALUES(2,'yachtzee','bonus',0);
INSERT INTO "career_sums" VALUES(2,'yachtzee','cards',1);
INSERT INTO "career_sums" VALUES(2,'yachtzee','chance',19);
INSERT INTO "career_sums" VALUES(2,'yachtzee','extra',0);
INSERT INTO "career_sums" VALUES(2,'yachtzee','five alikes',0);
INSERT INTO "career_sums" VALUES(2,'yachtzee','five_kind',0);
INSERT INTO "career_sums" VALUES(2,'yachtzee','fives',5);
INSERT INTO "career_sums" VALUES(2,'yachtzee','four_kind',0);
INSERT INTO "career_sums" VALUES(2,'yachtzee','fours',4);
INSERT INTO "career_sums" VALUES(2,'yachtzee','full_house',25);
INSERT INTO "career_sums" VALUES(2,'yachtzee','large_straight',0);
INSERT INTO "career_sums" VALUES(2,'yachtzee','ones',1);
INSERT INTO "career_sums" VALUES(2,'yachtzee','sixes',12);
INSERT INTO "career_sums" VALUES(2,'yachtzee','small_straight',30);
INSERT INTO "career_sums" VALUES(2,'yachtzee','three_kind',28);
INSERT INTO "career_sums" VALUES(2,'yachtzee','threes',6);
INSERT INTO "career_sums" VALUES(2,'yachtzee','twos',2);
INSERT INTO "career_sums" VALUES(4,'yachtzee','bonus',0);
INSERT INTO "career_sums" VALUES(4,'yachtzee','cards',1);
INSERT INTO "career_sums" VALUES(4,'yachtzee','chance',20);
INSERT INTO "career_sums" VALUES(4,'yachtzee','extra',0);
INSERT INTO "career_sums" VALUES(4,'yachtzee','five alikes',0);
INSERT INTO "career_sums" VALUES(4,'yachtzee','five_kind',0);
INSERT INTO "career_sums" VALUES(4,'yachtzee','fives',5);
INSERT INTO "career_sums" VALUES(4,'yachtzee','four_kind',0);
INSERT INTO "career_sums" VALUES(4,'yachtzee','fours',8);
INSERT INTO "career_sums" VALUES(4,'yachtzee','full_house',0);
INSERT INTO "career_sums" VALUES(4,'yachtzee','large_straight',0);
INSERT INTO "career_sums" VALUES(4,'yachtzee','ones',3);
INSERT INTO "career_sums" VALUES(4,'yachtzee','sixes',6);
INSERT INTO "career_sums" VALUES(4,'yachtzee','small_straight',30);
INSERT INTO "career_sums" VALUES(4,'yachtzee','three_kind',16);
INSERT INTO "career_sums" VALUES(4,'yachtzee','threes',6);
INSERT INTO "career_sums" VALUES(4,'yachtzee','twos',0);
INSERT INTO "career_sums" VALUES(15,'yachtzee','bonus',0);
INSERT INTO "career_sums" VALUES(15,'yachtzee','cards',1);
INSERT INTO "career_sums" VALUES(15,'yachtzee','chance',14);
INSERT INTO "career_sums" VALUES(15,'yachtzee','extra',0);
INSERT INTO "career_sums" VALUES(15,'yachtzee','five alikes',0);
INSERT INTO "career_sums" VALUES(15,'yachtzee','five_kind',0);
INSERT INTO "career_sums" VALUES(15,'yachtzee','fives',0);
INSERT INTO "career_sums" VALUES(15,'yachtzee','four_kind',0);
INSERT INTO "career_sums" VALUES(15,'yachtzee','fours',8);
INSERT INTO "career_sums" VALUES(15,'yachtzee','full_house',0);
INSERT INTO "career_sums" VALUES(15,'yachtzee','large_straight',40);
INSERT INTO "career_sums" VALUES(15,'yachtzee','ones',1);
INSERT INTO "career_sums" VALUES(15,'yachtzee','sixes',6);
INSERT INTO "career_sums" VALUES(15,'yachtzee','small_straight',30);
INSERT INTO "career_sums" VALUES(15,'yachtzee','three_kind',10);
INSERT INTO "career_sums" VALUES(15,'yachtzee','threes',6);
INSERT INTO "career_sums" VALUES(15,'yachtzee','twos',4);
INSERT INTO "career_sums" VALUES(16,'yachtzee','bonus',0);
INSERT INTO "career_sums" VALUES(16,'yachtzee','cards',1);
INSERT INTO "career_sums" VALUES(16,'yachtzee','chance',23);
INSERT INTO "career_sums" VALUES(16,'yachtzee','extra',0);
INSERT INTO "career_sums" VALUES(16,'yachtzee','five alikes',0);
INSERT INTO "career_sums" VALUES(16,'yachtzee','five_kind',0);
INSERT INTO "career_sums" VALUES(16,'yachtzee','fives',10);
INSERT INTO "career_sums" VALUES(16,'yachtzee','four_kind',0);
INSERT INTO "career_sums" VALUES(16,'yachtzee','fours',8);
INSERT INTO "career_sums" VALUES(16,'yachtzee','full_house',25);
INSERT INTO "career_sums" VALUES(16,'yachtzee','large_straight',0);
INSERT INTO "career_sums" VALUES(16,'yachtzee','ones',1);
INSERT INTO "career_sums" VALUES(16,'yachtzee','sixes',12);
INSERT INTO "career_sums" VALUES(16,'yachtzee','small_straight',0);
INSERT INTO "career_sums" VALUES(16,'yachtzee','three_kind',15);
INSERT INTO "career_sums" VALUES(16,'yachtzee','threes',3);
INSERT INTO "career_sums" VALUES(16,'yachtzee','twos',2);
INSERT INTO "career_sums" VALUES(17,'yachtzee','bonus',0);
INSERT INTO "career_sums" VALUES(17,'yachtzee','cards',1);
INSERT INTO "career_sums" VALUES(17,'yachtzee','chance',19);
INSERT INTO "career_sums" VALUES(17,'yachtzee','extra',0);
INSERT INTO "career_sums" VALUES(17,'yachtzee','five alikes',0);
INSERT INTO "career_sums" VALUES(17,'yachtzee','five_kind',0);
INSERT INTO "career_sums" VALUES(17,'yachtzee','fives',5);
INSERT INTO "career_sums" VALUES(17,'yachtzee','four_kind',0);
INSERT INTO "career_sums" VALUES(17,'yachtzee','fours',8);
INSERT INTO "career_sums" VALUES(17,'yachtzee','full_house',0);
INSERT INTO "career_sums" VALUES(17,'yachtzee','large_straight',40);
INSERT INTO "career_sums" VALUES(17,'yachtzee','ones',1);
INSERT INTO "career_sums" VALUES(17,'yachtzee','sixes',6);
INSERT INTO "career_sums" VALUES(17,'yachtzee','small_straight',30);
INSERT INTO "career_sums" VALUES(17,'yachtzee','three_kind',25);
INSERT INTO "career_sums" VALUES(17,'yachtzee','threes',6);
INSERT INTO "career_sums" VALUES(17,'yachtzee','twos',6);
CREATE TABLE challenges (
    challenger INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    invitee INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules TEXT NOT NULL,
    clock INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    sheet TEXT NOT NULL,
    expires REAL NOT NULL,
    PRIMARY KEY (challenger, invitee)
) WITHOUT ROWID;
CREATE TABLE closed_days (day TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "closed_days" VALUES('2026-11-30');
INSERT INTO "closed_days" VALUES('2026-12-20');
INSERT INTO "closed_days" VALUES('2026-12-26');
CREATE TABLE drills (
    game INTEGER NOT NULL REFERENCES games,
    event INTEGER NOT NULL,          -- the move that carried the choice out
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    cost REAL NOT NULL,
    missed INTEGER NOT NULL DEFAULT 0, habit TEXT,  -- times, as a drill
    PRIMARY KEY (game, event)
) WITHOUT ROWID;
INSERT INTO "drills" VALUES(1,17,1,1.89577586753293871879e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(1,19,2,1.46699153315275907516e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(1,31,2,2.20495336316525936126e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(1,41,1,2.88007554113864898681e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(1,45,1,17.9939653147012,0,'STOPPING');
INSERT INTO "drills" VALUES(1,47,2,1.71137239271774888038e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(3,5,2,1.38514999002218246464e+01,0,'ALL_DICE');
INSERT INTO "drills" VALUES(3,11,2,1.3732556872069835663e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(3,57,2,1.06409034989774227137e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(5,3,4,2.32009585443884134301e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(5,11,4,1.96311339158564805984e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(5,21,4,2.10908045768737792977e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(9,3,12,1.35998066337779164312e+01,0,'ALL_DICE');
INSERT INTO "drills" VALUES(10,1,15,1.66596703901886939998e+01,0,'ALL_DICE');
INSERT INTO "drills" VALUES(10,3,15,1.86127793584018945693e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(10,9,15,1.69290473796427249904e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(11,3,16,1.89852908672764897346e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(11,21,16,2.60327134057879447945e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(11,23,16,17.9939653147012,0,'STOPPING');
INSERT INTO "drills" VALUES(12,9,17,2.27194484546780586234e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(12,21,17,1.95074365697801113128e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(12,23,17,1.69343059323728084564e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(13,5,16,1.87774674408137798309e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(13,21,16,3.31080646514892578129e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(13,23,16,17.9939653147012,0,'STOPPING');
INSERT INTO "drills" VALUES(14,5,23,1.87774674408137798309e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(14,21,23,3.31080646514892578129e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(14,23,23,17.9939653147012,0,'STOPPING');
INSERT INTO "drills" VALUES(15,3,16,1.55095031522214412689e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(15,9,16,1.70877951802685856819e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(15,23,16,1.71137239271774888038e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(16,3,23,1.55095031522214412689e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(16,9,23,1.70877951802685856819e+01,0,'STOPPING');
INSERT INTO "drills" VALUES(16,23,23,1.71137239271774888038e+01,0,'STOPPING');
CREATE TABLE former_handles (
    handle_key TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    since REAL NOT NULL
) WITHOUT ROWID;
INSERT INTO "former_handles" VALUES('deirdre',12,1798940000.0);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    clock INTEGER NOT NULL,          -- seconds a turn; 0 for none
    public INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    sheet TEXT NOT NULL,             -- the id of the first game on its score sheet
    dice TEXT NOT NULL,
    seed BLOB NOT NULL,
    started REAL NOT NULL,
    day TEXT NOT NULL,
    deadline REAL,
    finished REAL
, visited REAL, held INTEGER, held_at INTEGER, dated TEXT, logged INTEGER NOT NULL DEFAULT 1, table_number INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'d54d75edee4e','live','yachtzee',90,1,1,'d54d75edee4e','fair',X'763BC3C8A20A92C741E0F5F4BFBB87C9',1.79816381256856560712e+09,'2026-12-25',NULL,1.79816381305075073237e+09,NULL,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(2,'9e076eb932bd','solo','yachtzee',0,0,0,'9e076eb932bd','fair',X'A2A5BFC90E173B6329BFF911631D729F',1.79816381310143017773e+09,'2026-12-25',NULL,NULL,NULL,18,4,NULL,1,0);
INSERT INTO "games" VALUES(3,'aff585a26160','bots','classic',0,0,0,'aff585a26160','fair',X'988ADC2AA8BE932F134200FEB6F03A76',1.79816381314091444012e+09,'2026-12-25',NULL,1.79816381352691555023e+09,NULL,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(4,'bc8c6c491f61','hotseat','yachtzee',0,0,0,'bc8c6c491f61','fair',X'F2202C22C86B88B5707A3C6DD7F218A1',1.79816381353393864631e+09,'2026-12-25',NULL,NULL,NULL,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(5,'4e58722bc5ee','daily','yachtzee',0,0,0,'4e58722bc5ee','fair',X'C40EC4ADCD7752AB431DA2DB51F9A8B9',1.79776800014558768275e+09,'2026-12-20',NULL,1.79776800042444467537e+09,1.79776800014986824988e+09,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(6,'068a6747e5a4','post','yachtzee',259200,0,1,'068a6747e5a4','fair',X'531897D377239731221DC1CABF5C51B4',1.79776800056689381596e+09,'2026-12-20',1.79708577726905918119e+09,NULL,1.79776800057914662358e+09,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(7,'52266ac9027b','ghost','yachtzee',0,0,0,'52266ac9027b','fair',X'763BC3C8A20A92C741E0F5F4BFBB87C9',1.79776800071298480032e+09,'2026-12-20',NULL,NULL,1.79776800071459031109e+09,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(8,'785d0555b60b','live','yachtzee',90,1,1,'785d0555b60b','fair',X'FF461AE15029229BF5C2E9C43E6170B8',1.79822959188173031805e+09,'2026-12-25',NULL,1.79822959192010211944e+09,1.79822959188967919355e+09,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(9,'7e95d18e02f0','live','yachtzee',90,1,1,'7e95d18e02f0','fair',X'34ACDE6A48FA99DAB521B7CF137FBA30',1.79822959194798064229e+09,'2026-12-25',NULL,1.79822959205535125729e+09,1.79822959199886274342e+09,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(10,'81c0ef47c163','daily','yachtzee',0,0,0,'81c0ef47c163','fair',X'A03739DC17A34044AC2BE47EDC27731C',1.79604000026684570319e+09,'2026-11-30',NULL,1.79604000040039968495e+09,1.79604000026894974713e+09,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(11,'0fa5c40325ab','daily','yachtzee',0,0,0,'0fa5c40325ab','fair',X'6027718AA1CE9E46E49EDFAB980FD0CD',1.79827920672854614254e+09,'2026-12-26',NULL,1.79827920683000040051e+09,1.79827920673047089578e+09,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(12,'ad1967c18aac','solo','yachtzee',0,0,0,'ad1967c18aac','fair',X'1199C772BD05FB774F25472CE38BEB94',1.79851773953368020055e+09,'2026-12-29',NULL,1.79851773973287844656e+09,1.79851773953630232811e+09,NULL,NULL,NULL,1,0);
INSERT INTO "games" VALUES(13,'0cb366e74d8e','event','yachtzee',90,0,0,'93254dbde9d5/1','fair',X'435EF0A83A3E7E78AF4C67FF2F46B392',1.79906400218769097322e+09,'2027-01-04',NULL,1.79906400233276104931e+09,1799064002.1932,0,26,'2027-01-04',0,0);
INSERT INTO "games" VALUES(14,'5980e861d7fe','event','yachtzee',90,0,0,'93254dbde9d5/1','fair',X'435EF0A83A3E7E78AF4C67FF2F46B392',1.79906400218773865696e+09,'2027-01-04',NULL,1.79906400234713172905e+09,1.7990640021889312267e+09,0,26,'2027-01-04',0,0);
INSERT INTO "games" VALUES(15,'69dd48730037','event','yachtzee',90,0,0,'ee4b3bbea7f1/1','fair',X'23158630D26E8A97E0D124BD09634123',1.79906400238558340071e+09,'2027-01-04',NULL,1.79906400250870585448e+09,1.79906400239170050623e+09,0,26,'2027-01-04',0,0);
INSERT INTO "games" VALUES(16,'8893b0733692','event','yachtzee',90,0,0,'ee4b3bbea7f1/1','fair',X'23158630D26E8A97E0D124BD09634123',1.79906400238562273977e+09,'2027-01-04',NULL,1.79906400251953387265e+09,1.79906400238920402522e+09,0,26,'2027-01-04',0,0);
INSERT INTO "games" VALUES(17,'261ea8b4d620','event','yachtzee',90,0,0,'ee4b3bbea7f1/2','fair',X'D512977D0A23E8E718BBB2B524D18304',1.79906400261106252675e+09,'2027-01-04',NULL,NULL,1.7990640026179487705e+09,0,2,NULL,0,0);
INSERT INTO "games" VALUES(18,'bf65a303f991','event','yachtzee',90,0,0,'ee4b3bbea7f1/2','fair',X'D512977D0A23E8E718BBB2B524D18304',1.79906400261109900473e+09,'2027-01-04',NULL,NULL,1.7990640026138386726e+09,0,4,NULL,0,0);
CREATE TABLE gathering_members (
    arrival INTEGER PRIMARY KEY,     -- the earliest member of each is its host
    gathering TEXT NOT NULL REFERENCES gatherings ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    UNIQUE (gathering, player)
);
INSERT INTO "gathering_members" VALUES(1,'b316e693c014',14);
INSERT INTO "gathering_members" VALUES(2,'679289ff1b18',14);
INSERT INTO "gathering_members" VALUES(3,'93254dbde9d5',16);
INSERT INTO "gathering_members" VALUES(4,'93254dbde9d5',23);
INSERT INTO "gathering_members" VALUES(5,'ee4b3bbea7f1',16);
INSERT INTO "gathering_members" VALUES(6,'ee4b3bbea7f1',23);
CREATE TABLE gatherings (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    number INTEGER NOT NULL,         -- in the lobby; 0 if it is not listed
    expires REAL NOT NULL,
    stage TEXT NOT NULL,
    kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    clock INTEGER NOT NULL,
    public INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    size INTEGER NOT NULL,
    games INTEGER NOT NULL,
    bots INTEGER NOT NULL,
    starts REAL
);
INSERT INTO "gatherings" VALUES('b316e693c014','K7M2QX',0,1.79915040207111716265e+09,'waiting','live','yachtzee',90,0,0,4,1,0,NULL);
INSERT INTO "gatherings" VALUES('679289ff1b18','A3C4DE',1,1799442000.0,'waiting','event','yachtzee',90,1,0,100,1,0,1799438400.0);
INSERT INTO "gatherings" VALUES('93254dbde9d5','F6H7JK',2,1.79906760234983372683e+09,'over','event','yachtzee',90,1,0,100,1,0,NULL);
INSERT INTO "gatherings" VALUES('ee4b3bbea7f1','M9N2PQ',0,1.79906760261097145082e+09,'playing','event','yachtzee',90,0,0,100,2,0,NULL);
CREATE TABLE ignores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ignored INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, ignored)
) WITHOUT ROWID;
INSERT INTO "ignores" VALUES(5,1);
CREATE TABLE kept_champions (
    ladder TEXT NOT NULL,
    period TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    score INTEGER NOT NULL,
    day TEXT NOT NULL,
    given_away REAL,
    PRIMARY KEY (ladder, period)
) WITHOUT ROWID;
INSERT INTO "kept_champions" VALUES('yachtzee','2026-10',2,1,1,132,'2026-10-05',1.32644313048571348189e+02);
CREATE TABLE logins (
    hash TEXT PRIMARY KEY,  -- of the tab's secret
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    made REAL NOT NULL
);
INSERT INTO "logins" VALUES('c14d572fd83485db6ea9a8c149030c662c061d413d4bc23b895b6619ea06e02a',22,1798940000.0);
CREATE TABLE marks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    badge TEXT NOT NULL,
    mark TEXT NOT NULL,
    day TEXT NOT NULL,
    PRIMARY KEY (player, badge, mark)
) WITHOUT ROWID;
INSERT INTO "marks" VALUES(1,'game','d54d75edee4e','2026-12-25');
INSERT INTO "marks" VALUES(1,'games_10','d54d75edee4e','2026-12-25');
INSERT INTO "marks" VALUES(1,'games_250','d54d75edee4e','2026-12-25');
INSERT INTO "marks" VALUES(1,'rules','yachtzee','2026-12-25');
INSERT INTO "marks" VALUES(2,'caller','d54d75edee4e','2026-12-25');
INSERT INTO "marks" VALUES(2,'game','aff585a26160','2026-12-25');
INSERT INTO "marks" VALUES(2,'game','d54d75edee4e','2026-12-25');
INSERT INTO "marks" VALUES(2,'games_10','aff585a26160','2026-12-25');
INSERT INTO "marks" VALUES(2,'games_10','d54d75edee4e','2026-12-25');
INSERT INTO "marks" VALUES(2,'games_250','aff585a26160','2026-12-25');
INSERT INTO "marks" VALUES(2,'games_250','d54d75edee4e','2026-12-25');
INSERT INTO "marks" VALUES(2,'rules','classic','2026-12-25');
INSERT INTO "marks" VALUES(2,'rules','yachtzee','2026-12-25');
INSERT INTO "marks" VALUES(4,'days_100','2026-12-20','2026-12-20');
INSERT INTO "marks" VALUES(4,'days_5','2026-12-20','2026-12-20');
INSERT INTO "marks" VALUES(4,'game','4e58722bc5ee','2026-12-20');
INSERT INTO "marks" VALUES(4,'games_10','4e58722bc5ee','2026-12-20');
INSERT INTO "marks" VALUES(4,'games_250','4e58722bc5ee','2026-12-20');
INSERT INTO "marks" VALUES(4,'rules','yachtzee','2026-12-20');
INSERT INTO "marks" VALUES(15,'days_100','2026-11-30','2026-11-30');
INSERT INTO "marks" VALUES(15,'days_5','2026-11-30','2026-11-30');
INSERT INTO "marks" VALUES(15,'game','81c0ef47c163','2026-11-30');
INSERT INTO "marks" VALUES(15,'games_10','81c0ef47c163','2026-11-30');
INSERT INTO "marks" VALUES(15,'games_250','81c0ef47c163','2026-11-30');
INSERT INTO "marks" VALUES(15,'rules','yachtzee','2026-11-30');
INSERT INTO "marks" VALUES(15,'thrown_run','81c0ef47c163','2026-11-30');
INSERT INTO "marks" VALUES(16,'days_100','2026-12-26','2026-12-26');
INSERT INTO "marks" VALUES(16,'days_5','2026-12-26','2026-12-26');
INSERT INTO "marks" VALUES(16,'game','0fa5c40325ab','2026-12-26');
INSERT INTO "marks" VALUES(16,'games_10','0cb366e74d8e','2027-01-04');
INSERT INTO "marks" VALUES(16,'games_10','0fa5c40325ab','2026-12-26');
INSERT INTO "marks" VALUES(16,'games_10','69dd48730037','2027-01-04');
INSERT INTO "marks" VALUES(16,'games_250','0cb366e74d8e','2027-01-04');
INSERT INTO "marks" VALUES(16,'games_250','0fa5c40325ab','2026-12-26');
INSERT INTO "marks" VALUES(16,'games_250','69dd48730037','2027-01-04');
INSERT INTO "marks" VALUES(16,'rules','yachtzee','2026-12-26');
INSERT INTO "marks" VALUES(17,'game','ad1967c18aac','2026-12-29');
INSERT INTO "marks" VALUES(17,'games_10','ad1967c18aac','2026-12-29');
INSERT INTO "marks" VALUES(17,'games_250','ad1967c18aac','2026-12-29');
INSERT INTO "marks" VALUES(17,'luck','ad1967c18aac','2026-12-29');
INSERT INTO "marks" VALUES(17,'rules','yachtzee','2026-12-29');
INSERT INTO "marks" VALUES(17,'thrown_run','ad1967c18aac','2026-12-29');
INSERT INTO "marks" VALUES(23,'game','5980e861d7fe','2027-01-04');
INSERT INTO "marks" VALUES(23,'game','8893b0733692','2027-01-04');
INSERT INTO "marks" VALUES(23,'games_10','5980e861d7fe','2027-01-04');
INSERT INTO "marks" VALUES(23,'games_10','8893b0733692','2027-01-04');
INSERT INTO "marks" VALUES(23,'games_250','5980e861d7fe','2027-01-04');
INSERT INTO "marks" VALUES(23,'games_250','8893b0733692','2027-01-04');
INSERT INTO "marks" VALUES(23,'rules','yachtzee','2027-01-04');
CREATE TABLE member_boards (
    tag TEXT PRIMARY KEY,
    secret TEXT NOT NULL,            -- its SHA-256, in hex
    certificate TEXT NOT NULL,       -- the fingerprint that its invitation pins
    invited REAL NOT NULL,
    last_call REAL,
    shut_out INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
INSERT INTO "member_boards" VALUES('GONE','352302489bc2fcf025cf00cda8308033f97ac87712ce90b4d7cd72c58e4c3af9','c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0',1.79851773733080863952e+09,NULL,1);
INSERT INTO "member_boards" VALUES('PIER','330d9fe056b69cf4cc57f81aec14a336d8431e010d1aa4c05529907971d44258','559a3918f981ca9ddda1bcfe445d32a4f7ed64438b8a5089ef70ec4d694d5cd4',1.79851773839539527894e+09,1.79851773949691414833e+09,0);
INSERT INTO "member_boards" VALUES('QUAY','5947d7c33d783f94b3b4c1a96ebc8991ed28f1b069b71e03376cba8caa98a720','c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0',1.79851773732542300227e+09,NULL,0);
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    seq INTEGER NOT NULL,            -- from 0, with no gaps
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    word TEXT NOT NULL,              -- the dice, the box, or why the seat left
    amount INTEGER NOT NULL,         -- the held slots as bits, or the points
    PRIMARY KEY (game, seq)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,0,'rolled','12112',0);
INSERT INTO "moves" VALUES(1,1,0,'scored','full_house',25);
INSERT INTO "moves" VALUES(1,2,1,'rolled','44155',0);
INSERT INTO "moves" VALUES(1,3,1,'scored','chance',19);
INSERT INTO "moves" VALUES(1,4,0,'rolled','14626',0);
INSERT INTO "moves" VALUES(1,5,0,'scored','chance',19);
INSERT INTO "moves" VALUES(1,6,1,'rolled','33223',0);
INSERT INTO "moves" VALUES(1,7,1,'scored','full_house',25);
INSERT INTO "moves" VALUES(1,8,0,'rolled','11322',0);
INSERT INTO "moves" VALUES(1,9,0,'scored','twos',4);
INSERT INTO "moves" VALUES(1,10,1,'rolled','64435',0);
INSERT INTO "moves" VALUES(1,11,1,'scored','small_straight',30);
INSERT INTO "moves" VALUES(1,12,0,'rolled','54545',0);
INSERT INTO "moves" VALUES(1,13,0,'scored','three_kind',23);
INSERT INTO "moves" VALUES(1,14,1,'rolled','35232',0);
INSERT INTO "moves" VALUES(1,15,1,'scored','threes',6);
INSERT INTO "moves" VALUES(1,16,0,'rolled','56311',0);
INSERT INTO "moves" VALUES(1,17,0,'scored','sixes',6);
INSERT INTO "moves" VALUES(1,18,1,'rolled','43513',0);
INSERT INTO "moves" VALUES(1,19,1,'scored','fives',5);
INSERT INTO "moves" VALUES(1,20,0,'rolled','16334',0);
INSERT INTO "moves" VALUES(1,21,0,'scored','threes',6);
INSERT INTO "moves" VALUES(1,22,1,'rolled','61563',0);
INSERT INTO "moves" VALUES(1,23,1,'scored','sixes',12);
INSERT INTO "moves" VALUES(1,24,0,'rolled','45565',0);
INSERT INTO "moves" VALUES(1,25,0,'scored','fives',15);
INSERT INTO "moves" VALUES(1,26,1,'rolled','26563',0);
INSERT INTO "moves" VALUES(1,27,1,'scored','twos',2);
INSERT INTO "moves" VALUES(1,28,0,'rolled','44512',0);
INSERT INTO "moves" VALUES(1,29,0,'scored','fours',8);
INSERT INTO "moves" VALUES(1,30,1,'rolled','66646',0);
INSERT INTO "moves" VALUES(1,31,1,'scored','three_kind',28);
INSERT INTO "moves" VALUES(1,32,0,'rolled','16326',0);
INSERT INTO "moves" VALUES(1,33,0,'scored','ones',1);
INSERT INTO "moves" VALUES(1,34,1,'rolled','66321',0);
INSERT INTO "moves" VALUES(1,35,1,'scored','ones',1);
INSERT INTO "moves" VALUES(1,36,0,'rolled','36166',0);
INSERT INTO "moves" VALUES(1,37,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(1,38,1,'rolled','12641',0);
INSERT INTO "moves" VALUES(1,39,1,'scored','fours',4);
INSERT INTO "moves" VALUES(1,40,0,'rolled','36416',0);
INSERT INTO "moves" VALUES(1,41,0,'scored','small_straight',0);
INSERT INTO "moves" VALUES(1,42,1,'rolled','53311',0);
INSERT INTO "moves" VALUES(1,43,1,'scored','four_kind',0);
INSERT INTO "moves" VALUES(1,44,0,'rolled','51436',0);
INSERT INTO "moves" VALUES(1,45,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(1,46,1,'rolled','23522',0);
INSERT INTO "moves" VALUES(1,47,1,'scored','large_straight',0);
INSERT INTO "moves" VALUES(1,48,0,'rolled','62212',0);
INSERT INTO "moves" VALUES(1,49,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(1,50,1,'rolled','24445',0);
INSERT INTO "moves" VALUES(1,51,1,'scored','five_kind',0);
INSERT INTO "moves" VALUES(2,0,0,'rolled','26325',0);
INSERT INTO "moves" VALUES(2,1,0,'scored','chance',18);
INSERT INTO "moves" VALUES(2,2,0,'rolled','15623',0);
INSERT INTO "moves" VALUES(2,3,0,'rolled','15111',3);
INSERT INTO "moves" VALUES(3,0,0,'rolled','21161',0);
INSERT INTO "moves" VALUES(3,1,0,'rolled','24161',8);
INSERT INTO "moves" VALUES(3,2,0,'rolled','21666',8);
INSERT INTO "moves" VALUES(3,3,0,'scored','chance',21);
INSERT INTO "moves" VALUES(3,4,1,'rolled','52125',0);
INSERT INTO "moves" VALUES(3,5,1,'scored','chance',15);
INSERT INTO "moves" VALUES(3,6,0,'rolled','21132',0);
INSERT INTO "moves" VALUES(3,7,0,'rolled','34455',0);
INSERT INTO "moves" VALUES(3,8,0,'rolled','45655',24);
INSERT INTO "moves" VALUES(3,9,0,'scored','fives',15);
INSERT INTO "moves" VALUES(3,10,1,'rolled','36541',0);
INSERT INTO "moves" VALUES(3,11,1,'scored','sixes',6);
INSERT INTO "moves" VALUES(3,12,0,'rolled','13244',0);
INSERT INTO "moves" VALUES(3,13,0,'rolled','62144',24);
INSERT INTO "moves" VALUES(3,14,0,'rolled','35444',24);
INSERT INTO "moves" VALUES(3,15,0,'scored','fours',12);
INSERT INTO "moves" VALUES(3,16,1,'rolled','53315',0);
INSERT INTO "moves" VALUES(3,17,1,'scored','fives',10);
INSERT INTO "moves" VALUES(3,18,0,'rolled','12123',0);
INSERT INTO "moves" VALUES(3,19,0,'rolled','62125',10);
INSERT INTO "moves" VALUES(3,20,0,'rolled','66321',1);
INSERT INTO "moves" VALUES(3,21,0,'scored','sixes',12);
INSERT INTO "moves" VALUES(3,22,1,'rolled','35235',0);
INSERT INTO "moves" VALUES(3,23,1,'scored','threes',6);
INSERT INTO "moves" VALUES(3,24,0,'rolled','45552',0);
INSERT INTO "moves" VALUES(3,25,0,'rolled','15553',14);
INSERT INTO "moves" VALUES(3,26,0,'rolled','25553',14);
INSERT INTO "moves" VALUES(3,27,0,'scored','threes',3);
INSERT INTO "moves" VALUES(3,28,1,'rolled','63366',0);
INSERT INTO "moves" VALUES(3,29,1,'scored','full_house',24);
INSERT INTO "moves" VALUES(3,30,0,'rolled','12154',0);
INSERT INTO "moves" VALUES(3,31,0,'rolled','14155',5);
INSERT INTO "moves" VALUES(3,32,0,'rolled','11155',29);
INSERT INTO "moves" VALUES(3,33,0,'scored','full_house',13);
INSERT INTO "moves" VALUES(3,34,1,'rolled','65413',0);
INSERT INTO "moves" VALUES(3,35,1,'scored','fours',4);
INSERT INTO "moves" VALUES(3,36,0,'rolled','14312',0);
INSERT INTO "moves" VALUES(3,37,0,'rolled','14352',23);
INSERT INTO "moves" VALUES(3,38,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(3,39,1,'rolled','45563',0);
INSERT INTO "moves" VALUES(3,40,1,'scored','ones',0);
INSERT INTO "moves" VALUES(3,41,0,'rolled','64521',0);
INSERT INTO "moves" VALUES(3,42,0,'rolled','15624',8);
INSERT INTO "moves" VALUES(3,43,0,'rolled','31124',8);
INSERT INTO "moves" VALUES(3,44,0,'scored','ones',2);
INSERT INTO "moves" VALUES(3,45,1,'rolled','52322',0);
INSERT INTO "moves" VALUES(3,46,1,'scored','twos',6);
INSERT INTO "moves" VALUES(3,47,0,'rolled','35166',0);
INSERT INTO "moves" VALUES(3,48,0,'rolled','56466',24);
INSERT INTO "moves" VALUES(3,49,0,'rolled','66666',26);
INSERT INTO "moves" VALUES(3,50,0,'scored','five_kind',50);
INSERT INTO "moves" VALUES(3,51,1,'rolled','12265',0);
INSERT INTO "moves" VALUES(3,52,1,'scored','four_kind',0);
INSERT INTO "moves" VALUES(3,53,0,'rolled','45553',0);
INSERT INTO "moves" VALUES(3,54,0,'rolled','55552',14);
INSERT INTO "moves" VALUES(3,55,0,'scored','four_kind',20);
INSERT INTO "moves" VALUES(3,56,1,'rolled','35431',0);
INSERT INTO "moves" VALUES(3,57,1,'scored','small_straight',0);
INSERT INTO "moves" VALUES(3,58,0,'rolled','14154',0);
INSERT INTO "moves" VALUES(3,59,0,'rolled','16453',0);
INSERT INTO "moves" VALUES(3,60,0,'rolled','56453',30);
INSERT INTO "moves" VALUES(3,61,0,'scored','twos',0);
INSERT INTO "moves" VALUES(3,62,1,'rolled','21341',0);
INSERT INTO "moves" VALUES(3,63,1,'scored','large_straight',0);
INSERT INTO "moves" VALUES(3,64,0,'rolled','62551',0);
INSERT INTO "moves" VALUES(3,65,0,'rolled','32121',2);
INSERT INTO "moves" VALUES(3,66,0,'rolled','32362',2);
INSERT INTO "moves" VALUES(3,67,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(3,68,1,'rolled','12431',0);
INSERT INTO "moves" VALUES(3,69,1,'scored','five_kind',0);
INSERT INTO "moves" VALUES(4,0,0,'rolled','31122',0);
INSERT INTO "moves" VALUES(4,1,0,'scored','chance',9);
INSERT INTO "moves" VALUES(4,2,1,'rolled','42362',0);
INSERT INTO "moves" VALUES(4,3,1,'hinted','',0);
INSERT INTO "moves" VALUES(5,0,0,'rolled','35516',0);
INSERT INTO "moves" VALUES(5,1,0,'scored','chance',20);
INSERT INTO "moves" VALUES(5,2,0,'rolled','56412',0);
INSERT INTO "moves" VALUES(5,3,0,'scored','sixes',6);
INSERT INTO "moves" VALUES(5,4,0,'rolled','15433',0);
INSERT INTO "moves" VALUES(5,5,0,'scored','threes',6);
INSERT INTO "moves" VALUES(5,6,0,'rolled','53233',0);
INSERT INTO "moves" VALUES(5,7,0,'scored','three_kind',16);
INSERT INTO "moves" VALUES(5,8,0,'rolled','11162',0);
INSERT INTO "moves" VALUES(5,9,0,'scored','ones',3);
INSERT INTO "moves" VALUES(5,10,0,'rolled','65466',0);
INSERT INTO "moves" VALUES(5,11,0,'scored','fives',5);
INSERT INTO "moves" VALUES(5,12,0,'rolled','43543',0);
INSERT INTO "moves" VALUES(5,13,0,'scored','fours',8);
INSERT INTO "moves" VALUES(5,14,0,'rolled','35565',0);
INSERT INTO "moves" VALUES(5,15,0,'scored','twos',0);
INSERT INTO "moves" VALUES(5,16,0,'rolled','13422',0);
INSERT INTO "moves" VALUES(5,17,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(5,18,0,'rolled','14423',0);
INSERT INTO "moves" VALUES(5,19,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(5,20,0,'rolled','55155',0);
INSERT INTO "moves" VALUES(5,21,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(5,22,0,'rolled','31312',0);
INSERT INTO "moves" VALUES(5,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(5,24,0,'rolled','51556',0);
INSERT INTO "moves" VALUES(5,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(7,0,0,'rolled','44155',0);
INSERT INTO "moves" VALUES(7,1,0,'scored','chance',19);
INSERT INTO "moves" VALUES(8,0,0,'left','resigned',0);
INSERT INTO "moves" VALUES(8,1,1,'left','resigned',0);
INSERT INTO "moves" VALUES(9,0,0,'rolled','41325',0);
INSERT INTO "moves" VALUES(9,1,0,'scored','large_straight',40);
INSERT INTO "moves" VALUES(9,2,1,'rolled','22634',0);
INSERT INTO "moves" VALUES(9,3,1,'scored','chance',17);
INSERT INTO "moves" VALUES(9,4,0,'left','resigned',0);
INSERT INTO "moves" VALUES(9,5,1,'left','resigned',0);
INSERT INTO "moves" VALUES(10,0,0,'rolled','11543',0);
INSERT INTO "moves" VALUES(10,1,0,'scored','chance',14);
INSERT INTO "moves" VALUES(10,2,0,'rolled','41311',0);
INSERT INTO "moves" VALUES(10,3,0,'scored','three_kind',10);
INSERT INTO "moves" VALUES(10,4,0,'rolled','34614',0);
INSERT INTO "moves" VALUES(10,5,0,'scored','fours',8);
INSERT INTO "moves" VALUES(10,6,0,'rolled','42635',0);
INSERT INTO "moves" VALUES(10,7,0,'scored','large_straight',40);
INSERT INTO "moves" VALUES(10,8,0,'rolled','14346',0);
INSERT INTO "moves" VALUES(10,9,0,'scored','sixes',6);
INSERT INTO "moves" VALUES(10,10,0,'rolled','26132',0);
INSERT INTO "moves" VALUES(10,11,0,'scored','twos',4);
INSERT INTO "moves" VALUES(10,12,0,'rolled','62612',0);
INSERT INTO "moves" VALUES(10,13,0,'scored','ones',1);
INSERT INTO "moves" VALUES(10,14,0,'rolled','46331',0);
INSERT INTO "moves" VALUES(10,15,0,'scored','threes',6);
INSERT INTO "moves" VALUES(10,16,0,'rolled','16342',0);
INSERT INTO "moves" VALUES(10,17,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(10,18,0,'rolled','13623',0);
INSERT INTO "moves" VALUES(10,19,0,'scored','fives',0);
INSERT INTO "moves" VALUES(10,20,0,'rolled','54122',0);
INSERT INTO "moves" VALUES(10,21,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(10,22,0,'rolled','32451',0);
INSERT INTO "moves" VALUES(10,23,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(10,24,0,'rolled','23346',0);
INSERT INTO "moves" VALUES(10,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(11,0,0,'rolled','56516',0);
INSERT INTO "moves" VALUES(11,1,0,'scored','chance',23);
INSERT INTO "moves" VALUES(11,2,0,'rolled','63262',0);
INSERT INTO "moves" VALUES(11,3,0,'scored','sixes',12);
INSERT INTO "moves" VALUES(11,4,0,'rolled','12445',0);
INSERT INTO "moves" VALUES(11,5,0,'scored','fours',8);
INSERT INTO "moves" VALUES(11,6,0,'rolled','23446',0);
INSERT INTO "moves" VALUES(11,7,0,'scored','threes',3);
INSERT INTO "moves" VALUES(11,8,0,'rolled','23344',0);
INSERT INTO "moves" VALUES(11,9,0,'scored','twos',2);
INSERT INTO "moves" VALUES(11,10,0,'rolled','33342',0);
INSERT INTO "moves" VALUES(11,11,0,'scored','three_kind',15);
INSERT INTO "moves" VALUES(11,12,0,'rolled','35445',0);
INSERT INTO "moves" VALUES(11,13,0,'scored','fives',10);
INSERT INTO "moves" VALUES(11,14,0,'rolled','15636',0);
INSERT INTO "moves" VALUES(11,15,0,'scored','ones',1);
INSERT INTO "moves" VALUES(11,16,0,'rolled','64466',0);
INSERT INTO "moves" VALUES(11,17,0,'scored','full_house',25);
INSERT INTO "moves" VALUES(11,18,0,'rolled','16246',0);
INSERT INTO "moves" VALUES(11,19,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(11,20,0,'rolled','61144',0);
INSERT INTO "moves" VALUES(11,21,0,'scored','small_straight',0);
INSERT INTO "moves" VALUES(11,22,0,'rolled','46535',0);
INSERT INTO "moves" VALUES(11,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(11,24,0,'rolled','26261',0);
INSERT INTO "moves" VALUES(11,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(12,0,0,'rolled','25413',0);
INSERT INTO "moves" VALUES(12,1,0,'scored','large_straight',40);
INSERT INTO "moves" VALUES(12,2,0,'rolled','15616',0);
INSERT INTO "moves" VALUES(12,3,0,'scored','chance',19);
INSERT INTO "moves" VALUES(12,4,0,'rolled','55465',0);
INSERT INTO "moves" VALUES(12,5,0,'scored','three_kind',25);
INSERT INTO "moves" VALUES(12,6,0,'rolled','22342',0);
INSERT INTO "moves" VALUES(12,7,0,'scored','twos',6);
INSERT INTO "moves" VALUES(12,8,0,'rolled','61242',0);
INSERT INTO "moves" VALUES(12,9,0,'scored','sixes',6);
INSERT INTO "moves" VALUES(12,10,0,'rolled','13135',0);
INSERT INTO "moves" VALUES(12,11,0,'scored','threes',6);
INSERT INTO "moves" VALUES(12,12,0,'rolled','63516',0);
INSERT INTO "moves" VALUES(12,13,0,'scored','fives',5);
INSERT INTO "moves" VALUES(12,14,0,'rolled','64421',0);
INSERT INTO "moves" VALUES(12,15,0,'scored','fours',8);
INSERT INTO "moves" VALUES(12,16,0,'rolled','34253',0);
INSERT INTO "moves" VALUES(12,17,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(12,18,0,'rolled','23331',0);
INSERT INTO "moves" VALUES(12,19,0,'scored','ones',1);
INSERT INTO "moves" VALUES(12,20,0,'rolled','45655',0);
INSERT INTO "moves" VALUES(12,21,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(12,22,0,'rolled','22646',0);
INSERT INTO "moves" VALUES(12,23,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(12,24,0,'rolled','11364',0);
INSERT INTO "moves" VALUES(12,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(13,0,0,'rolled','44164',0);
INSERT INTO "moves" VALUES(13,1,0,'scored','three_kind',19);
INSERT INTO "moves" VALUES(13,2,0,'rolled','61442',0);
INSERT INTO "moves" VALUES(13,3,0,'scored','chance',17);
INSERT INTO "moves" VALUES(13,4,0,'rolled','66454',0);
INSERT INTO "moves" VALUES(13,5,0,'scored','sixes',12);
INSERT INTO "moves" VALUES(13,6,0,'rolled','25216',0);
INSERT INTO "moves" VALUES(13,7,0,'scored','fives',5);
INSERT INTO "moves" VALUES(13,8,0,'rolled','22523',0);
INSERT INTO "moves" VALUES(13,9,0,'scored','twos',6);
INSERT INTO "moves" VALUES(13,10,0,'rolled','11653',0);
INSERT INTO "moves" VALUES(13,11,0,'scored','threes',3);
INSERT INTO "moves" VALUES(13,12,0,'rolled','13335',0);
INSERT INTO "moves" VALUES(13,13,0,'scored','ones',1);
INSERT INTO "moves" VALUES(13,14,0,'rolled','44541',0);
INSERT INTO "moves" VALUES(13,15,0,'scored','fours',12);
INSERT INTO "moves" VALUES(13,16,0,'rolled','56244',0);
INSERT INTO "moves" VALUES(13,17,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(13,18,0,'rolled','41254',0);
INSERT INTO "moves" VALUES(13,19,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(13,20,0,'rolled','11113',0);
INSERT INTO "moves" VALUES(13,21,0,'scored','small_straight',0);
INSERT INTO "moves" VALUES(13,22,0,'rolled','31642',0);
INSERT INTO "moves" VALUES(13,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(13,24,0,'rolled','43564',0);
INSERT INTO "moves" VALUES(13,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(14,0,0,'rolled','44164',0);
INSERT INTO "moves" VALUES(14,1,0,'scored','three_kind',19);
INSERT INTO "moves" VALUES(14,2,0,'rolled','61442',0);
INSERT INTO "moves" VALUES(14,3,0,'scored','chance',17);
INSERT INTO "moves" VALUES(14,4,0,'rolled','66454',0);
INSERT INTO "moves" VALUES(14,5,0,'scored','sixes',12);
INSERT INTO "moves" VALUES(14,6,0,'rolled','25216',0);
INSERT INTO "moves" VALUES(14,7,0,'scored','fives',5);
INSERT INTO "moves" VALUES(14,8,0,'rolled','22523',0);
INSERT INTO "moves" VALUES(14,9,0,'scored','twos',6);
INSERT INTO "moves" VALUES(14,10,0,'rolled','11653',0);
INSERT INTO "moves" VALUES(14,11,0,'scored','threes',3);
INSERT INTO "moves" VALUES(14,12,0,'rolled','13335',0);
INSERT INTO "moves" VALUES(14,13,0,'scored','ones',1);
INSERT INTO "moves" VALUES(14,14,0,'rolled','44541',0);
INSERT INTO "moves" VALUES(14,15,0,'scored','fours',12);
INSERT INTO "moves" VALUES(14,16,0,'rolled','56244',0);
INSERT INTO "moves" VALUES(14,17,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(14,18,0,'rolled','41254',0);
INSERT INTO "moves" VALUES(14,19,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(14,20,0,'rolled','11113',0);
INSERT INTO "moves" VALUES(14,21,0,'scored','small_straight',0);
INSERT INTO "moves" VALUES(14,22,0,'rolled','31642',0);
INSERT INTO "moves" VALUES(14,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(14,24,0,'rolled','43564',0);
INSERT INTO "moves" VALUES(14,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(15,0,0,'rolled','24213',0);
INSERT INTO "moves" VALUES(15,1,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(15,2,0,'rolled','44624',0);
INSERT INTO "moves" VALUES(15,3,0,'scored','three_kind',20);
INSERT INTO "moves" VALUES(15,4,0,'rolled','63136',0);
INSERT INTO "moves" VALUES(15,5,0,'scored','chance',19);
INSERT INTO "moves" VALUES(15,6,0,'rolled','25232',0);
INSERT INTO "moves" VALUES(15,7,0,'scored','twos',6);
INSERT INTO "moves" VALUES(15,8,0,'rolled','64265',0);
INSERT INTO "moves" VALUES(15,9,0,'scored','sixes',12);
INSERT INTO "moves" VALUES(15,10,0,'rolled','54331',0);
INSERT INTO "moves" VALUES(15,11,0,'scored','threes',6);
INSERT INTO "moves" VALUES(15,12,0,'rolled','11331',0);
INSERT INTO "moves" VALUES(15,13,0,'scored','full_house',25);
INSERT INTO "moves" VALUES(15,14,0,'rolled','24641',0);
INSERT INTO "moves" VALUES(15,15,0,'scored','fours',8);
INSERT INTO "moves" VALUES(15,16,0,'rolled','24522',0);
INSERT INTO "moves" VALUES(15,17,0,'scored','fives',5);
INSERT INTO "moves" VALUES(15,18,0,'rolled','33312',0);
INSERT INTO "moves" VALUES(15,19,0,'scored','ones',1);
INSERT INTO "moves" VALUES(15,20,0,'rolled','41264',0);
INSERT INTO "moves" VALUES(15,21,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(15,22,0,'rolled','52254',0);
INSERT INTO "moves" VALUES(15,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(15,24,0,'rolled','42262',0);
INSERT INTO "moves" VALUES(15,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(16,0,0,'rolled','24213',0);
INSERT INTO "moves" VALUES(16,1,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(16,2,0,'rolled','44624',0);
INSERT INTO "moves" VALUES(16,3,0,'scored','three_kind',20);
INSERT INTO "moves" VALUES(16,4,0,'rolled','63136',0);
INSERT INTO "moves" VALUES(16,5,0,'scored','chance',19);
INSERT INTO "moves" VALUES(16,6,0,'rolled','25232',0);
INSERT INTO "moves" VALUES(16,7,0,'scored','twos',6);
INSERT INTO "moves" VALUES(16,8,0,'rolled','64265',0);
INSERT INTO "moves" VALUES(16,9,0,'scored','sixes',12);
INSERT INTO "moves" VALUES(16,10,0,'rolled','54331',0);
INSERT INTO "moves" VALUES(16,11,0,'scored','threes',6);
INSERT INTO "moves" VALUES(16,12,0,'rolled','11331',0);
INSERT INTO "moves" VALUES(16,13,0,'scored','full_house',25);
INSERT INTO "moves" VALUES(16,14,0,'rolled','24641',0);
INSERT INTO "moves" VALUES(16,15,0,'scored','fours',8);
INSERT INTO "moves" VALUES(16,16,0,'rolled','24522',0);
INSERT INTO "moves" VALUES(16,17,0,'scored','fives',5);
INSERT INTO "moves" VALUES(16,18,0,'rolled','33312',0);
INSERT INTO "moves" VALUES(16,19,0,'scored','ones',1);
INSERT INTO "moves" VALUES(16,20,0,'rolled','41264',0);
INSERT INTO "moves" VALUES(16,21,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(16,22,0,'rolled','52254',0);
INSERT INTO "moves" VALUES(16,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(16,24,0,'rolled','42262',0);
INSERT INTO "moves" VALUES(16,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(17,0,0,'rolled','15236',0);
INSERT INTO "moves" VALUES(17,1,0,'scored','chance',17);
INSERT INTO "moves" VALUES(18,0,0,'rolled','15236',0);
INSERT INTO "moves" VALUES(18,1,0,'scored','chance',17);
INSERT INTO "moves" VALUES(18,2,0,'rolled','56331',0);
INSERT INTO "moves" VALUES(18,3,0,'scored','threes',6);
CREATE TABLE "news" (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    about INTEGER REFERENCES players ON DELETE CASCADE,  -- whom it is from; or else
    game INTEGER REFERENCES games,   -- the seat that it names
    seat INTEGER,
    kind TEXT NOT NULL DEFAULT 'worded',
    wording TEXT NOT NULL DEFAULT '',  -- of the kind 'worded'
    facts TEXT NOT NULL DEFAULT '{}',  -- of any other, in JSON
    told INTEGER NOT NULL DEFAULT 0    -- it has been on their screen; `news_read` is unused
);
INSERT INTO "news" VALUES(1,5,4,NULL,NULL,'worded','accepted your challenge.','{}',1);
INSERT INTO "news" VALUES(2,13,NULL,8,1,'result','','{"void": "called off", "ahead": -1, "forfeit": true, "yours": 0, "theirs": 0, "place": 2, "seats": 2}',1);
INSERT INTO "news" VALUES(3,12,NULL,8,0,'result','','{"void": "called off", "ahead": 1, "forfeit": true, "yours": 0, "theirs": 0, "place": 1, "seats": 2}',1);
INSERT INTO "news" VALUES(4,12,NULL,9,0,'they left','','{"why": "resigned", "void": ""}',1);
INSERT INTO "news" VALUES(5,13,NULL,9,1,'result','','{"void": "", "ahead": -1, "forfeit": true, "yours": 40, "theirs": 17, "place": 2, "seats": 2, "rating": 1468, "change": -32}',0);
INSERT INTO "news" VALUES(6,12,NULL,9,0,'result','','{"void": "", "ahead": 1, "forfeit": true, "yours": 17, "theirs": 40, "place": 1, "seats": 2, "rating": 1532, "change": 32}',1);
INSERT INTO "news" VALUES(7,1,NULL,NULL,NULL,'badges','','{"names": ["Maiden Voyage"], "past": true, "rank": "Deckhand"}',0);
INSERT INTO "news" VALUES(8,2,NULL,NULL,NULL,'badges','','{"names": ["Boarding Party", "Maiden Voyage"], "past": true, "rank": "Deckhand"}',0);
INSERT INTO "news" VALUES(9,4,NULL,NULL,NULL,'badges','','{"names": ["Maiden Voyage"], "past": true, "rank": "Deckhand"}',0);
INSERT INTO "news" VALUES(10,15,NULL,NULL,NULL,'badges','','{"names": ["Maiden Voyage"], "past": false, "rank": "Deckhand"}',1);
INSERT INTO "news" VALUES(11,4,1,NULL,NULL,'unanswered','','{}',0);
INSERT INTO "news" VALUES(12,1,4,NULL,NULL,'missed','','{}',0);
INSERT INTO "news" VALUES(13,15,NULL,NULL,NULL,'badges','','{"names": ["Plain Sailing"], "past": false, "rank": ""}',1);
INSERT INTO "news" VALUES(14,16,NULL,NULL,NULL,'badges','','{"names": ["Maiden Voyage"], "past": false, "rank": "Deckhand"}',1);
INSERT INTO "news" VALUES(15,2,17,NULL,NULL,'passed','','{"daily": false, "yours": 132, "theirs": 146}',0);
INSERT INTO "news" VALUES(16,1,17,NULL,NULL,'passed','','{"daily": false, "yours": 107, "theirs": 146}',0);
INSERT INTO "news" VALUES(17,17,NULL,NULL,NULL,'badges','','{"names": ["Following Sea", "Plain Sailing", "Maiden Voyage"], "past": false, "rank": "Deckhand"}',0);
INSERT INTO "news" VALUES(18,15,NULL,NULL,NULL,'regatta won','','{"month": "2026-11", "points": 1}',0);
INSERT INTO "news" VALUES(19,12,NULL,NULL,NULL,'sysop','','{"deed": "changed your name to Deirdre"}',0);
INSERT INTO "news" VALUES(20,12,NULL,NULL,NULL,'sysop','','{"deed": "changed your name to Dee"}',0);
INSERT INTO "news" VALUES(21,16,NULL,NULL,NULL,'regatta won','','{"month": "2026-12", "points": 1}',0);
INSERT INTO "news" VALUES(22,15,14,NULL,NULL,'told','','{"text": "bring biscuits", "name": "Fay"}',0);
INSERT INTO "news" VALUES(23,23,NULL,NULL,NULL,'badges','','{"names": ["Maiden Voyage"], "past": false, "rank": "Deckhand"}',0);
CREATE TABLE part_cards (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    ladder TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE "players" (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    realm TEXT NOT NULL,             -- a board's tag, or '' for this server's own accounts
    handle TEXT NOT NULL,            -- a board's caller's is their alias, made fit to show
    handle_key TEXT NOT NULL,        -- folded
    name TEXT NOT NULL,              -- as shown: the handle, with a tag where it needs one
    name_key TEXT NOT NULL UNIQUE,
    password TEXT,                   -- an argon2 hash; none in a board's realm
    options TEXT NOT NULL DEFAULT '{}',
    banned INTEGER NOT NULL DEFAULT 0,
    created REAL NOT NULL,
    last_call REAL,
    rating REAL NOT NULL DEFAULT 1500,
    doubt REAL NOT NULL DEFAULT 200,       -- the rating's standard deviation
    rated INTEGER NOT NULL DEFAULT 0,      -- games
    won INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,     -- daily games in a row,
    streak_day TEXT NOT NULL DEFAULT '',   -- ending on this day
    best_streak INTEGER NOT NULL DEFAULT 0,
    news_read INTEGER NOT NULL DEFAULT 0,
    alias TEXT,                      -- exactly as the board sends it; none until it has
    user TEXT,                       -- the board's number or stable key for them
    known_by TEXT NOT NULL DEFAULT 'alias'  -- or 'number' (with the alias), 'key' or 'nothing'
, sysop INTEGER NOT NULL DEFAULT 0);
INSERT INTO "players" VALUES(1,'','Ann','ann','Ann','ann','$argon2id$v=19$m=19456,t=2,p=1$9DnC3a1CrQ3NeKYKfP3pvQ$TsDwhlb6O2fL3t6JT6whUh443BOmxX8ahtuFnUAN6C8','{"charset": "auto", "colour": true, "mouse": true, "bell": true, "controls": "quick", "rules": "", "taught": true}',0,1.79816381232686543466e+09,1.79816381234684896468e+09,1.46837437737530103736e+03,1.99217726771690507806e+02,1,0,0,1,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(2,'','Zoë','zoë','Zoë','zoë','$argon2id$v=19$m=19456,t=2,p=1$RZ1GK7Vt9mUXCiiNYArbkA$0GbqEFzsNdmHJc0g7BeRoCse+wp9cLNMizL0NNENgxY','{"charset": "auto", "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "taught": true}',0,1.79816381254398775096e+09,1.7981638125505657196e+09,1.53162562262469896263e+03,1.99217726771690507806e+02,1,1,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(3,'HBR','Bosun','bosun','Bosun [HBR]','bosun[hbr]',NULL,'{}',0,1.79816381401313328744e+09,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(4,'','Cy','cy','Cy','cy','$argon2id$v=19$m=19456,t=2,p=1$l7jour+OWgcafrR0SIVgPg$JIuNzF7iEMrSe8mVkKC25tP76g4EVHtyz6m34iceuzg','{"charset": "auto", "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "taught": true}',0,1.79776800013221144678e+09,1.79776800013444328311e+09,1500.0,200.0,0,0,0,0,1,'2026-12-20',1,0,NULL,NULL,'alias',1);
INSERT INTO "players" VALUES(5,'','Di','di','Di','di','$argon2id$v=19$m=19456,t=2,p=1$If+9jT2oU/MfKCFsdt2dag$bXYOqkq3CoPwGl1BZLOq7VSW9/sc+qroScH1nT3/bzQ','{"charset": "auto", "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "taught": true}',0,1797768000.51117,1.79776800051429724693e+09,1500.0,200.0,0,0,0,0,0,'',0,1,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(6,'COVE','Joe','joe','Joe [COVE]','joe[cove]',NULL,'{}',0,1798190000.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,'Joe',NULL,'nothing',0);
INSERT INTO "players" VALUES(7,'COVE','Joe','joe','Joe 2 [COVE]','joe2[cove]',NULL,'{}',0,1798190000.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,'Joe',NULL,'nothing',0);
INSERT INTO "players" VALUES(8,'LOCAL','Dark Star','darkstar','Dark Star','darkstar',NULL,'{}',0,1798190100.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,'Dark Star','4','number',0);
INSERT INTO "players" VALUES(9,'LOCAL','DarkStar','darkstar','DarkStar [LOCAL]','darkstar[local]',NULL,'{}',0,1798190100.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,'DarkStar','5','number',0);
INSERT INTO "players" VALUES(10,'LOCAL','Salty Dog','saltydog','Salty Dog','saltydog',NULL,'{}',0,1798190100.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,'Salty Dog','u-0042','key',0);
INSERT INTO "players" VALUES(11,'LOCAL','Nora Quill','noraquill','Nora Quill','noraquill',NULL,'{}',0,1798190100.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,'Nora  Quill',NULL,'alias',0);
INSERT INTO "players" VALUES(12,'','Dee','dee','Dee','dee','$argon2id$v=19$m=19456,t=2,p=1$kphTRKYm2VV3ui+dv6VrPw$p9wEn2uTOyKe8rSkCXr/HgtVJMjwY4qgVCsBEZ5Svu0','{"charset": "auto", "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "first_roll": true, "by_face": true, "bot_speed": "fast", "taught": true}',0,1.7982295917980229854e+09,1.79822959180437707896e+09,1.53162562262469896263e+03,1.99217726771690507806e+02,1,1,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(13,'','Eve','eve','Eve','eve','$argon2id$v=19$m=19456,t=2,p=1$kUIy6R46XqN0f0iqoyodag$pAA66Om2p9LpJCxLjnbzC53FLuZ+5r6Ti1M5HfcH3n0','{"charset": "auto", "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "first_roll": false, "by_face": false, "bot_speed": "normal", "taught": true}',0,1.79822959186702847475e+09,1.79822959187267661092e+09,1.46837437737530103736e+03,1.99217726771690507806e+02,1,0,0,1,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(14,'','Fay','fay','Fay','fay','$argon2id$v=19$m=19456,t=2,p=1$qHKVf1ofEZ2F7ZvIX5S2OA$Ubq5KIIcs8L0+1eVB1o5PBFeD3nkKHKLrlYj8Shpww0','{}',0,1.79823546629771161076e+09,1.79906400206408810613e+09,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(15,'','Gil','gil','Gil','gil','$argon2id$v=19$m=19456,t=2,p=1$fQJ8uj3EXn0hRjGamqoo3g$/RdEUl6frw/ywC0aCEeI+swZzUETX8Z/zy82oduV1t8','{"charset": "auto", "lines": false, "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "first_roll": false, "by_face": false, "bot_speed": "normal", "taught": true}',0,1.79604000019440841673e+09,1.79906400011088395121e+09,1500.0,200.0,0,0,0,0,1,'2026-11-30',1,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(16,'','Hal','hal','Hal','hal','$argon2id$v=19$m=19456,t=2,p=1$NeM/SX/5xwWvJAE5qtWcoA$u/yVjljM2GHygjStLJcfMAcju+Glc67+nBi41IFFFQw','{"charset": "auto", "lines": false, "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "first_roll": false, "by_face": false, "bot_speed": "normal", "taught": true}',0,1.79827920670673918721e+09,1.79906400212676334388e+09,1500.0,200.0,0,0,0,0,1,'2026-12-26',1,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(17,'PIER','Pilot','pilot','Pilot [PIER]','pilot[pier]',NULL,'{"charset": "auto", "lines": false, "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "first_roll": false, "by_face": false, "bot_speed": "normal", "taught": true}',0,1.7985177394996330738e+09,1.79851773950651812553e+09,1500.0,200.0,0,0,0,0,0,'',0,0,'Pilot','3','number',0);
INSERT INTO "players" VALUES(18,'','O''Dell','o''dell','O''Dell','o''dell','$argon2id$v=19$m=19456,t=2,p=1$t8qi6KpRSUtk16sqqvV0KQ$ynOCoS8YcJhtbqWb9d7R6DYfy7IV153Z8+ykIHtfxsc','{}',0,1798800000.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(19,'','O’Dell','o’dell','O’Dell','o’dell','$argon2id$v=19$m=19456,t=2,p=1$O/u2My6EoUv8yUMSH8zF0g$k4bD9pS6T2rhxFXq88MK9OlT+1FDXu6/ohI0NUH8pgc','{}',0,1798800000.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(20,'','D’Arcy','d''arcy','D’Arcy','d''arcy','$argon2id$v=19$m=19456,t=2,p=1$tPn1SvgDhAevk3mArxQbmw$cFZCO52JDkLn5EeBZJU+eBlIiiS/k/3nPoAcV0Zj+1Q','{}',0,1798800000.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(21,'','Sysop: Al','sysop:al','"Sysop: Al"','sysop:al','$argon2id$v=19$m=19456,t=2,p=1$gD3MeWdDau0ENeWqvWJA2A$KApslxkC1eLraFxp7mXrtacR29sJVmmgB3YhF3fGDCw','{}',0,1798800000.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(22,'guest','Guest 7','guest7','Guest 7','guest7',NULL,'{}',0,1798940000.0,NULL,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(23,'','Ivy','ivy','Ivy','ivy','$argon2id$v=19$m=19456,t=2,p=1$uYbqBZJ4IehgtJiQGbN3tg$fFmclym07LZh1mFQzDPfD5ub91rUeGdBRxnPrzXFtXk','{"charset": "auto", "lines": false, "c128": false, "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "hot_keys": false, "first_roll": false, "by_face": false, "bot_speed": "normal", "taught": true}',0,1.79906400216163539886e+09,1.79906400216926193238e+09,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
CREATE TABLE pulse (alive REAL, wall REAL, on_demand INTEGER NOT NULL DEFAULT 0, zone TEXT);
INSERT INTO "pulse" VALUES(1.79906580206682133668e+09,1.79906580206682276722e+09,0,'UTC');
CREATE TABLE race_results (
    id INTEGER PRIMARY KEY,            -- in the order of finishing
    day TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,  -- whose it is; or else
    bot TEXT,                          -- a bot's level
    card INTEGER REFERENCES scores ON DELETE CASCADE,  -- none for a bot, or once scores are reset
    score INTEGER NOT NULL,
    place INTEGER NOT NULL DEFAULT 0,  -- 0 until the race is next scored
    points INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player, day)
);
INSERT INTO "race_results" VALUES(1,'2026-12-20',4,NULL,4,94,4,1);
INSERT INTO "race_results" VALUES(2,'2026-12-20',NULL,'easy',NULL,186,3,2);
INSERT INTO "race_results" VALUES(3,'2026-12-20',NULL,'medium',NULL,196,2,3);
INSERT INTO "race_results" VALUES(4,'2026-12-20',NULL,'perfect',NULL,223,1,4);
INSERT INTO "race_results" VALUES(5,'2026-11-30',15,NULL,5,119,4,1);
INSERT INTO "race_results" VALUES(6,'2026-11-30',NULL,'easy',NULL,163,3,2);
INSERT INTO "race_results" VALUES(7,'2026-11-30',NULL,'medium',NULL,180,2,3);
INSERT INTO "race_results" VALUES(8,'2026-11-30',NULL,'perfect',NULL,215,1,4);
INSERT INTO "race_results" VALUES(9,'2026-12-26',16,NULL,6,99,4,1);
INSERT INTO "race_results" VALUES(10,'2026-12-26',NULL,'easy',NULL,147,2,3);
INSERT INTO "race_results" VALUES(11,'2026-12-26',NULL,'medium',NULL,145,3,2);
INSERT INTO "race_results" VALUES(12,'2026-12-26',NULL,'perfect',NULL,230,1,4);
CREATE TABLE races (
    day TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    fleet INTEGER NOT NULL DEFAULT 0,  -- the bots have sailed it
    boats INTEGER NOT NULL DEFAULT 0,
    stale INTEGER NOT NULL DEFAULT 1,
    past INTEGER NOT NULL DEFAULT 0    -- it was sailed before this format, so it makes no news
) WITHOUT ROWID;
INSERT INTO "races" VALUES('2026-11-30','yachtzee',1,1,4,0,0);
INSERT INTO "races" VALUES('2026-12-20','yachtzee',1,1,4,0,0);
INSERT INTO "races" VALUES('2026-12-26','yachtzee',1,1,4,0,0);
CREATE TABLE rated_pairs (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rival INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) WITHOUT ROWID;
INSERT INTO "rated_pairs" VALUES(12,13,'2026-12-25',1);
INSERT INTO "rated_pairs" VALUES(13,12,'2026-12-25',1);
CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    games INTEGER NOT NULL,
    rating REAL NOT NULL,            -- after that many
    PRIMARY KEY (player, games)
) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(1,1,1.46837437737530103736e+03);
INSERT INTO "ratings" VALUES(2,1,1.53162562262469896263e+03);
INSERT INTO "ratings" VALUES(12,1,1.53162562262469896263e+03);
INSERT INTO "ratings" VALUES(13,1,1.46837437737530103736e+03);
CREATE TABLE recent_scores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules TEXT NOT NULL,
    finished REAL NOT NULL,
    game INTEGER NOT NULL,
    score INTEGER NOT NULL, accuracy INTEGER, habits TEXT,
    PRIMARY KEY (player, rules, finished, game)
) WITHOUT ROWID;
INSERT INTO "recent_scores" VALUES(1,'yachtzee',1.79816381305075073237e+09,1,107,40,'{"ALL_DICE": 14.538409733213484, "STOPPING": 137.76348626427352}');
INSERT INTO "recent_scores" VALUES(2,'classic',1.79816381352691555023e+09,3,71,45,'{"ALL_DICE": 13.851499900221825, "STOPPING": 76.91918957978487}');
INSERT INTO "recent_scores" VALUES(2,'yachtzee',1.79816381305075073237e+09,1,132,47,'{"ALL_DICE": 14.0573267089203, "STOPPING": 118.58696887735277}');
INSERT INTO "recent_scores" VALUES(4,'yachtzee',1.79776800042444467537e+09,5,94,34,'{"ALL_DICE": 13.0573267089203, "STOPPING": 153.48302021529526}');
INSERT INTO "recent_scores" VALUES(15,'yachtzee',1.79604000040039968495e+09,10,119,52,'{"ALL_DICE": 16.659670390188694, "STOPPING": 103.94326610211283}');
INSERT INTO "recent_scores" VALUES(16,'yachtzee',1.79827920683000040051e+09,11,99,43,'{"ALL_DICE": 10.976955686695874, "STOPPING": 133.14912325702608}');
INSERT INTO "recent_scores" VALUES(17,'yachtzee',1.79851773973287844656e+09,12,146,47,'{"ALL_DICE": 14.870512891560793, "STOPPING": 118.79318791162223}');
CREATE TABLE regatta_boards (
    month TEXT NOT NULL,
    open_days TEXT NOT NULL,
    place INTEGER NOT NULL,
    realm TEXT NOT NULL,
    points INTEGER NOT NULL,
    players INTEGER NOT NULL,
    races INTEGER NOT NULL,            -- of all its players
    PRIMARY KEY (month, open_days, place)
) WITHOUT ROWID;
INSERT INTO "regatta_boards" VALUES('2026-11','',1,'',1,1,1);
INSERT INTO "regatta_boards" VALUES('2026-12','',1,'',2,2,2);
CREATE TABLE regatta_boats (
    month TEXT NOT NULL,
    open_days TEXT NOT NULL,
    place INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    bot TEXT,
    points INTEGER NOT NULL,
    races INTEGER NOT NULL,
    total INTEGER NOT NULL,            -- of the scores of all its races
    first INTEGER NOT NULL,            -- the id of its first result
    counted TEXT NOT NULL,             -- the points of each race that counts, with spaces between
    PRIMARY KEY (month, open_days, place)
) WITHOUT ROWID;
INSERT INTO "regatta_boats" VALUES('2026-11','',1,NULL,'perfect',4,1,215,8,'4');
INSERT INTO "regatta_boats" VALUES('2026-11','',2,NULL,'medium',3,1,180,7,'3');
INSERT INTO "regatta_boats" VALUES('2026-11','',3,NULL,'easy',2,1,163,6,'2');
INSERT INTO "regatta_boats" VALUES('2026-11','',4,15,NULL,1,1,119,5,'1');
INSERT INTO "regatta_boats" VALUES('2026-12','',1,NULL,'perfect',8,2,453,4,'4 4');
INSERT INTO "regatta_boats" VALUES('2026-12','',2,NULL,'medium',5,2,341,3,'3 2');
INSERT INTO "regatta_boats" VALUES('2026-12','',3,NULL,'easy',5,2,333,2,'2 3');
INSERT INTO "regatta_boats" VALUES('2026-12','',4,16,NULL,1,1,99,9,'1');
INSERT INTO "regatta_boats" VALUES('2026-12','',5,4,NULL,1,1,94,1,'1');
CREATE TABLE regatta_winners (
    month TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points INTEGER NOT NULL,
    races INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "regatta_winners" VALUES('2026-11',15,1,1);
INSERT INTO "regatta_winners" VALUES('2026-12',16,1,1);
CREATE TABLE regattas (
    month TEXT PRIMARY KEY,
    over INTEGER NOT NULL DEFAULT 0,   -- its last day has closed
    stale INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
INSERT INTO "regattas" VALUES('2026-11',1,0);
INSERT INTO "regattas" VALUES('2026-12',1,0);
CREATE TABLE rivals (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rival INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) WITHOUT ROWID;
INSERT INTO "rivals" VALUES(1,2,0,0,1);
INSERT INTO "rivals" VALUES(2,1,1,0,0);
INSERT INTO "rivals" VALUES(12,13,1,0,0);
INSERT INTO "rivals" VALUES(13,12,0,0,1);
CREATE TABLE scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- of equal scores, the lower id ranks first
    ladder TEXT NOT NULL,            -- which table it is on: its ruleset's
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    score INTEGER NOT NULL,
    day TEXT NOT NULL,
    month TEXT NOT NULL,
    given_away REAL,                 -- set once the game has been reviewed
    UNIQUE (game, seat)
);
INSERT INTO "scores" VALUES(1,'yachtzee',1,0,1,107,'2026-12-25','2026-12',1.53387225666083395481e+02);
INSERT INTO "scores" VALUES(2,'yachtzee',1,1,2,132,'2026-12-25','2026-12',1.32644313048571348189e+02);
INSERT INTO "scores" VALUES(3,'classic',3,1,2,71,'2026-12-25','2026-12',9.07706889389082789438e+01);
INSERT INTO "scores" VALUES(4,'daily',5,0,4,94,'2026-12-20','2026-12',1.66540331596508622176e+02);
INSERT INTO "scores" VALUES(5,'daily',10,0,15,119,'2026-11-30','2026-11',1.20602936492301523682e+02);
INSERT INTO "scores" VALUES(6,'daily',11,0,16,99,'2026-12-26','2026-12',1.44126078943721950059e+02);
INSERT INTO "scores" VALUES(7,'yachtzee',12,0,17,146,'2026-12-29','2026-12',1.33663700803183019163e+02);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE SET NULL,  -- whose keyboard plays it
    stream INTEGER NOT NULL,
    source TEXT NOT NULL,            -- what plays a seat that no keyboard does
    total INTEGER,
    place INTEGER, void TEXT NOT NULL DEFAULT '',                   -- set when the game ends
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'person','Ann',1,0,'',107,2,'');
INSERT INTO "seats" VALUES(1,1,'person','Zoë',2,1,'',132,1,'');
INSERT INTO "seats" VALUES(2,0,'person','Ann',1,0,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(3,0,'bot','Gunner [bot]',NULL,0,'medium',178,1,'');
INSERT INTO "seats" VALUES(3,1,'person','Zoë',2,1,'',71,2,'');
INSERT INTO "seats" VALUES(4,0,'local','Mum',2,0,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(4,1,'local','Dad',2,1,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(5,0,'person','Cy',4,0,'',94,1,'');
INSERT INTO "seats" VALUES(6,0,'person','Cy',4,0,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(6,1,'person','Di',5,1,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(7,0,'person','Di',5,1,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(7,1,'ghost','Zoë [ghost]',NULL,1,'d54d75edee4e:1',NULL,NULL,'');
INSERT INTO "seats" VALUES(8,0,'person','Eve',13,0,'',0,2,'called off');
INSERT INTO "seats" VALUES(8,1,'person','Dee',12,1,'',0,1,'called off');
INSERT INTO "seats" VALUES(9,0,'person','Eve',13,0,'',40,2,'');
INSERT INTO "seats" VALUES(9,1,'person','Dee',12,1,'',17,1,'');
INSERT INTO "seats" VALUES(10,0,'person','Gil',15,0,'',119,1,'');
INSERT INTO "seats" VALUES(11,0,'person','Hal',16,0,'',99,1,'');
INSERT INTO "seats" VALUES(12,0,'person','Pilot [PIER]',17,0,'',146,1,'');
INSERT INTO "seats" VALUES(13,0,'person','Hal',16,0,'',75,1,'');
INSERT INTO "seats" VALUES(14,0,'person','Ivy',23,0,'',75,1,'');
INSERT INTO "seats" VALUES(15,0,'person','Hal',16,0,'',132,1,'');
INSERT INTO "seats" VALUES(16,0,'person','Ivy',23,0,'',132,1,'');
INSERT INTO "seats" VALUES(17,0,'person','Hal',16,0,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(18,0,'person','Ivy',23,0,'',NULL,NULL,'');
CREATE TABLE shelved_access (
    player INTEGER NOT NULL,
    created REAL NOT NULL,
    access TEXT NOT NULL,  -- JSON
    PRIMARY KEY (player, created)
) WITHOUT ROWID;
INSERT INTO "shelved_access" VALUES(22,1798800100.0,'{"name": "Shelley", "realm": "", "alias": "Shelley", "user": null, "known_by": "alias", "banned": 0, "sysop": 0, "password": "$argon2id$v=19$m=19456,t=2,p=1$MjDN19MF9AgCTvvbX1IRUw$qVlHStrWiyb+Dhuq7mRPFUob3Xmn6otnpYsk0xJsiWk", "keys": ["SHA256:shelved"]}');
CREATE TABLE ships_log (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    day TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,  -- whom it is about; or else
    game INTEGER REFERENCES games,   -- the seat that it names
    seat INTEGER,
    rival INTEGER,                   -- another seat of that game
    score INTEGER REFERENCES scores ON DELETE CASCADE,  -- without which it is not true
    facts TEXT NOT NULL              -- in JSON
);
INSERT INTO "ships_log" VALUES(1,'daily won','2026-12-20',4,NULL,NULL,NULL,4,'{"score": 94}');
INSERT INTO "ships_log" VALUES(2,'result','2026-11-30',NULL,10,0,NULL,NULL,'{"total": 119, "daily": true}');
INSERT INTO "ships_log" VALUES(3,'badge','2026-11-30',15,NULL,NULL,NULL,NULL,'{"badge": "Maiden Voyage", "more": 0}');
INSERT INTO "ships_log" VALUES(4,'rank','2026-11-30',15,NULL,NULL,NULL,NULL,'{"rank": "Deckhand"}');
INSERT INTO "ships_log" VALUES(5,'badge','2026-12-26',15,NULL,NULL,NULL,NULL,'{"badge": "Plain Sailing", "more": 0}');
INSERT INTO "ships_log" VALUES(6,'regatta won','2026-11-30',15,NULL,NULL,NULL,NULL,'{"month": "2026-11", "points": 1}');
INSERT INTO "ships_log" VALUES(7,'result','2026-12-26',NULL,11,0,NULL,NULL,'{"total": 99, "daily": true}');
INSERT INTO "ships_log" VALUES(8,'badge','2026-12-26',16,NULL,NULL,NULL,NULL,'{"badge": "Maiden Voyage", "more": 0}');
INSERT INTO "ships_log" VALUES(9,'rank','2026-12-26',16,NULL,NULL,NULL,NULL,'{"rank": "Deckhand"}');
INSERT INTO "ships_log" VALUES(10,'daily won','2026-12-26',16,NULL,NULL,NULL,6,'{"score": 99}');
INSERT INTO "ships_log" VALUES(11,'result','2026-12-29',NULL,12,0,NULL,NULL,'{"total": 146, "daily": false}');
INSERT INTO "ships_log" VALUES(12,'record','2026-12-29',17,NULL,NULL,NULL,7,'{"score": 146, "rules": "yachtzee", "period": "all"}');
INSERT INTO "ships_log" VALUES(13,'badge','2026-12-29',17,NULL,NULL,NULL,NULL,'{"badge": "Following Sea", "more": 2}');
INSERT INTO "ships_log" VALUES(14,'rank','2026-12-29',17,NULL,NULL,NULL,NULL,'{"rank": "Deckhand"}');
INSERT INTO "ships_log" VALUES(15,'regatta won','2026-12-31',16,NULL,NULL,NULL,NULL,'{"month": "2026-12", "points": 1}');
INSERT INTO "ships_log" VALUES(16,'event won','2027-01-04',NULL,13,0,NULL,NULL,'{"total": 75, "players": 2}');
INSERT INTO "ships_log" VALUES(17,'event won','2027-01-04',NULL,14,0,NULL,NULL,'{"total": 75, "players": 2}');
INSERT INTO "ships_log" VALUES(18,'badge','2027-01-04',23,NULL,NULL,NULL,NULL,'{"badge": "Maiden Voyage", "more": 0}');
INSERT INTO "ships_log" VALUES(19,'rank','2027-01-04',23,NULL,NULL,NULL,NULL,'{"rank": "Deckhand"}');
CREATE TABLE ssh_keys (
    fingerprint TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
);
INSERT INTO "ssh_keys" VALUES('SHA256:example',1);
CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ladder TEXT NOT NULL,
    cards INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    reviewed INTEGER NOT NULL DEFAULT 0,
    given_away REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (player, ladder)
) WITHOUT ROWID;
INSERT INTO "standings" VALUES(1,'yachtzee',1,107,1,1.53387225666083395481e+02);
INSERT INTO "standings" VALUES(2,'classic',1,71,1,9.07706889389082789438e+01);
INSERT INTO "standings" VALUES(2,'yachtzee',1,132,1,1.32644313048571348189e+02);
INSERT INTO "standings" VALUES(4,'daily',1,94,1,1.66540331596508622176e+02);
INSERT INTO "standings" VALUES(12,'yachtzee',0,0,7.6923076923076927347e-02,1.35998066337779164312e+01);
INSERT INTO "standings" VALUES(13,'yachtzee',0,0,7.6923076923076927347e-02,0.0);
INSERT INTO "standings" VALUES(15,'daily',1,119,1,1.20602936492301523682e+02);
INSERT INTO "standings" VALUES(16,'daily',1,99,1,1.44126078943721950059e+02);
INSERT INTO "standings" VALUES(17,'yachtzee',1,146,1,1.33663700803183019163e+02);
CREATE TABLE unstudied (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    past INTEGER NOT NULL DEFAULT 0,  -- it was played before this format, so it makes no news
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE wall (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,              -- for a speaker who has no account
    text TEXT NOT NULL
, guest INTEGER);
INSERT INTO "wall" VALUES(1,5,'','ahoy',NULL);
CREATE TABLE winning_boards (
    month TEXT PRIMARY KEY,
    realm TEXT NOT NULL,
    points INTEGER NOT NULL,
    races INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "winning_boards" VALUES('2026-11','',1,1);
INSERT INTO "winning_boards" VALUES('2026-12','',2,2);
CREATE TABLE withheld (
    game INTEGER PRIMARY KEY REFERENCES games,
    day TEXT NOT NULL,
    past INTEGER NOT NULL
);
CREATE INDEX ssh_keys_of_player ON ssh_keys (player);
CREATE INDEX games_under_way ON games (kind) WHERE finished IS NULL;
CREATE INDEX games_of_sheet ON games (sheet);
CREATE INDEX seats_of_player ON seats (player, game);
CREATE INDEX seats_under_way ON seats (player) WHERE place IS NULL AND source = '';
CREATE INDEX scores_of_all ON scores (ladder, score DESC);
CREATE INDEX scores_of_month ON scores (ladder, month, score DESC);
CREATE INDEX scores_of_day ON scores (ladder, day, score DESC);
CREATE INDEX scores_of_player ON scores (player, ladder, score DESC);
CREATE INDEX scores_to_review ON scores (id) WHERE given_away IS NULL;
CREATE INDEX standings_by_skill ON standings (ladder, reviewed < 3, given_away / reviewed)
    WHERE reviewed > 0;
CREATE TRIGGER score_added AFTER INSERT ON scores BEGIN
    INSERT INTO standings (player, ladder, cards, points) VALUES (new.player, new.ladder, 1, new.score)
    ON CONFLICT (player, ladder) DO UPDATE SET cards = cards + 1, points = points + new.score;
END;
CREATE TRIGGER score_reviewed AFTER UPDATE OF given_away ON scores
WHEN old.given_away IS NULL BEGIN
    UPDATE standings SET reviewed = reviewed + 1, given_away = given_away + new.given_away
    WHERE player = new.player AND ladder = new.ladder;
END;
CREATE TRIGGER score_removed AFTER DELETE ON scores BEGIN
    UPDATE standings SET
        cards = cards - 1,
        points = points - old.score,
        reviewed = reviewed - (old.given_away IS NOT NULL),
        given_away = given_away - coalesce(old.given_away, 0)
    WHERE player = old.player AND ladder = old.ladder;
END;
CREATE INDEX rivals_by_rival ON rivals (rival);
CREATE INDEX daily_games ON games (day) WHERE kind = 'daily';
CREATE INDEX challenges_by_invitee ON challenges (invitee);
CREATE UNIQUE INDEX own_accounts ON players (handle_key) WHERE realm = '';
CREATE INDEX players_by_user ON players (realm, user);
CREATE INDEX players_by_rating ON players (rated < 5, rating DESC) WHERE rated > 0;
CREATE INDEX players_by_call ON players (last_call);
CREATE INDEX players_by_streak ON players (streak_day);
CREATE INDEX players_by_handle ON players (handle_key);
CREATE INDEX rated_pairs_by_rival ON rated_pairs (rival);
CREATE INDEX part_cards_of_player ON part_cards (player);
CREATE INDEX news_for_player ON news (player);
CREATE INDEX news_about_player ON news (about);
CREATE INDEX logins_of_player ON logins (player);
CREATE INDEX ships_log_by_kind ON ships_log (kind, id);
CREATE INDEX ships_log_by_day ON ships_log (day, id);
CREATE INDEX ships_log_of_player ON ships_log (player);
CREATE INDEX ships_log_of_score ON ships_log (score);
CREATE INDEX unstudied_in_turn ON unstudied (past, game);
CREATE INDEX drills_of_player ON drills (player, cost);
CREATE INDEX withheld_by_day ON withheld (day);
CREATE INDEX regattas_on ON regattas (month) WHERE NOT over;
CREATE INDEX regattas_stale ON regattas (month) WHERE stale;
CREATE INDEX races_open ON races (day) WHERE NOT closed;
CREATE INDEX races_without_fleet ON races (day) WHERE NOT fleet;
CREATE INDEX races_stale ON races (day) WHERE stale;
CREATE INDEX race_results_of_day ON race_results (day, score DESC);
CREATE INDEX race_results_of_card ON race_results (card);
CREATE UNIQUE INDEX race_results_of_bots ON race_results (day, bot) WHERE bot IS NOT NULL;
CREATE INDEX regatta_boats_of_player ON regatta_boats (player, month, open_days);
CREATE INDEX regatta_winners_by_player ON regatta_winners (player);
CREATE INDEX kept_champions_by_player ON kept_champions (player);
CREATE TRIGGER race_finished AFTER INSERT ON scores WHEN new.ladder = 'daily' BEGIN
    INSERT OR IGNORE INTO race_results (day, player, card, score)
    VALUES (new.day, new.player, new.id, new.score);
    INSERT INTO races (day, rules) SELECT new.day, rules FROM games WHERE number = new.game
    ON CONFLICT (day) DO UPDATE SET stale = 1;
    INSERT INTO regattas (month) VALUES (new.month) ON CONFLICT (month) DO UPDATE SET over = 0;
END;
CREATE TRIGGER race_result_removed AFTER DELETE ON race_results BEGIN
    UPDATE races SET stale = 1 WHERE day = old.day;
END;
CREATE TRIGGER race_result_moved AFTER UPDATE OF player ON race_results BEGIN
    UPDATE races SET stale = 1 WHERE day = old.day;
END;
CREATE VIEW accounts AS SELECT * FROM players WHERE realm != 'guest';
CREATE INDEX guests_by_call ON players (last_call) WHERE realm = 'guest';
CREATE TRIGGER card_finished AFTER UPDATE OF place ON seats
WHEN new.kind = 'person' AND old.place IS NULL AND new.place IS NOT NULL
    AND EXISTS (SELECT 1 FROM accounts WHERE id = new.player)
BEGIN
    INSERT OR IGNORE INTO unstudied (game, seat) VALUES (new.game, new.seat);
END;
CREATE INDEX ghosts_by_source ON seats (source) WHERE kind = 'ghost';
CREATE INDEX former_handles_of_player ON former_handles (player);
CREATE INDEX gatherings_of_player ON gathering_members (player);
CREATE INDEX ungraded_scores ON recent_scores (game) WHERE accuracy IS NULL;
CREATE INDEX ungraded_drills ON drills (game) WHERE habit IS NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',23);
INSERT INTO "sqlite_sequence" VALUES('scores',7);
INSERT INTO "sqlite_sequence" VALUES('wall',1);
INSERT INTO "sqlite_sequence" VALUES('news',23);
COMMIT;
PRAGMA user_version = 13;
