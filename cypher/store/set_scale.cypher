// Set the library's rating scale
MATCH (library:Library)
SET library.scale = $scale, library.love_above = $love_above
