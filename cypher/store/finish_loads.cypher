// Record that loads have ended, which outdates every Snapshot cache
MATCH (library:Library)
SET library.unfinished_loads = [path IN library.unfinished_loads WHERE NOT path IN $paths],
    library.epoch = library.epoch + 1
RETURN properties(library) AS library
