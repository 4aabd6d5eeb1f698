// Each Series has its own name
CREATE CONSTRAINT series_name IF NOT EXISTS FOR (series:Series) REQUIRE series.name IS UNIQUE
