// Every reader, in one record because the driver's cost is per record
MATCH (reader:Reader)
RETURN collect([reader.id, reader.age, reader.location, reader.source]) AS rows
