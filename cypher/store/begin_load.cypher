// Record that a load has begun
MATCH (library:Library)
SET library.unfinished_loads = [path IN coalesce(library.unfinished_loads, []) WHERE path <> $path] + $path
