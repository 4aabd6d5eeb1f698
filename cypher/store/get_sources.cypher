// Where each of $readers came from
MATCH (reader:Reader) WHERE reader.id IN $readers
RETURN reader.id AS reader, reader.source AS source
