PRAGMA auto_vacuum = FULL;
PRAGMA application_id = 0x47435354;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE profiles (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        step INTEGER NOT NULL, at_s REAL NOT NULL, duration_ms REAL NOT NULL,
        framework TEXT NOT NULL, target JSON NOT NULL, totals JSON NOT NULL,
        metadata JSON NOT NULL, operators JSON NOT NULL, kernels JSON NOT NULL,
        PRIMARY KEY (run, name, step));
INSERT INTO "profiles" VALUES(1,'step',2,0.001,0.01,'pytorch','{"device":"xeon-8488c","runtime":"torch-eager","threads":1,"evidence":"transferred"}','{"measured_ms":0.005,"macs":262144,"at_least":{},"uncounted":[],"predicted_ms":0.0202319356646,"compared_ms":0.005}','{}','[{"name":"aten::mm","inputs":"64x64, 64x64","calls":1,"measured_ms":0.005,"host_ms":0.005,"device_ms":null,"macs":262144,"predicted_ms":0.0202319356646}]','[{"name":"sgemm","device":"cpu","calls":1,"measured_ms":0.005}]');
INSERT INTO "profiles" VALUES(2,'step',2,0.001,0.01,'pytorch','{"device":"xeon-8488c","runtime":"torch-eager","threads":1,"evidence":"transferred"}','{"measured_ms":0.005,"macs":262144,"at_least":{},"uncounted":[],"predicted_ms":0.0202319356646,"compared_ms":0.005}','{}','[{"name":"aten::mm","inputs":"64x64, 64x64","calls":1,"measured_ms":0.005,"host_ms":0.005,"device_ms":null,"macs":262144,"predicted_ms":0.0202319356646}]','[{"name":"sgemm","device":"cpu","calls":1,"measured_ms":0.005}]');
CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, workload TEXT NOT NULL,
        started REAL NOT NULL, updated REAL NOT NULL, finished INTEGER NOT NULL,
        peak_bytes INTEGER, metadata JSON NOT NULL, memory JSON NOT NULL);
INSERT INTO "runs" VALUES(1,'c6ef4dc6fbdf4fa2b7f5f7849cf2c8bd','train',1.79868772866727900505e+09,1.79868772869909095764e+09,1,21749760,'{"host":"box","pid":28076,"script":"train.py","python":"3.11.7"}','[{"device":"cpu","peak_bytes":21749760,"timeline":[[0,1,18255872,18255872,18255872],[19145811,1,19263488,19263488,19263488],[19491038,1,18321408,18321408,18321408],[19508641,1,18321408,18321408,18321408],[31641562,1,21749760,21749760,21749760]]}]');
INSERT INTO "runs" VALUES(2,'c7cf7ce26a794b90ba763621b77acdc8','serve',1.79868772873704528807e+09,1.79868772873792028424e+09,1,22302720,'{"host":"box","pid":28076,"script":"train.py","python":"3.11.7"}','[{"device":"cpu","peak_bytes":22302720,"timeline":[[0,1,22298624,22298624,22298624],[475722,1,22302720,22302720,22302720],[698320,1,21868544,21868544,21868544],[826650,1,21868544,21868544,21868544]]}]');
CREATE TABLE spans (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        count INTEGER NOT NULL, errors INTEGER NOT NULL, total_ms REAL NOT NULL,
        min_ms REAL NOT NULL, median_ms REAL NOT NULL, p95_ms REAL NOT NULL, max_ms REAL NOT NULL,
        peak_increase_bytes INTEGER, metadata JSON NOT NULL, slowest JSON NOT NULL,
        timeline JSON NOT NULL, PRIMARY KEY (run, name));
INSERT INTO "spans" VALUES(1,'step',3,0,0.012385,0.002355,0.003327,0.006703,0.006703,NULL,'{"tokens":2}','[{"step":1,"duration_ms":0.006703,"metadata":{"tokens":0}},{"step":2,"duration_ms":0.003327,"metadata":{"tokens":1}},{"step":3,"duration_ms":0.002355,"metadata":{"tokens":2}}]','[[5557110,1,6703,6703,6703],[5578059,1,3327,3327,3327],[5586024,1,2355,2355,2355]]');
INSERT INTO "spans" VALUES(1,'block',1,0,0.067476,0.067476,0.067476,0.067476,0.067476,0,'{"peak_increase_bytes":0}','[{"step":1,"duration_ms":0.067476,"metadata":{"peak_increase_bytes":0}}]','[[19441165,1,67476,67476,67476]]');
INSERT INTO "spans" VALUES(2,'step',3,0,0.024837,0.001904,0.002685,0.020248,0.020248,NULL,'{"tokens":2}','[{"step":1,"duration_ms":0.020248,"metadata":{"tokens":0}},{"step":2,"duration_ms":0.002685,"metadata":{"tokens":1}},{"step":3,"duration_ms":0.001904,"metadata":{"tokens":2}}]','[[338535,1,20248,20248,20248],[374693,1,2685,2685,2685],[382026,1,1904,1904,1904]]');
INSERT INTO "spans" VALUES(2,'block',1,0,0.068869,0.068869,0.068869,0.068869,0.068869,0,'{"peak_increase_bytes":0}','[{"step":1,"duration_ms":0.068869,"metadata":{"peak_increase_bytes":0}}]','[[649679,1,68869,68869,68869]]');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',2);
COMMIT;
