// The server's clock, which also dates every `rate`
RETURN toString(datetime({timezone: 'Z'})) AS now
