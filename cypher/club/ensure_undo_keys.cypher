// The random key of each of $readers, set on first use, which tells them from a later reader with the same id
MATCH (reader:Reader) WHERE reader.id IN $readers
FOREACH (_ IN CASE WHEN reader.undo_key IS NULL THEN [1] END | SET reader.undo_key = randomUUID())
RETURN reader.id AS reader, reader.undo_key AS key
