// There is one Library, even when two first loads race
CREATE CONSTRAINT one_library IF NOT EXISTS FOR (library:Library) REQUIRE library.format_version IS UNIQUE
