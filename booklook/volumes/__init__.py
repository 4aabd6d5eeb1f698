"""How books stand to each other: editions, series and box sets."""
