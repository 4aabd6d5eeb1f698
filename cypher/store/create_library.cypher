// Claim an empty database
MERGE (library:Library {format_version: $properties.format_version})
ON CREATE SET library += $properties
