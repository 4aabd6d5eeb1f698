// Record a look at a feed, add or update the items that it gave, and keep only its newest $kept
// An item keeps its first date, so a feed cannot hold it at the top. A feed that has just been removed stays removed.
MATCH (feed:Feed {address: $address})
SET feed += $facts
FOREACH (row IN $items |
  MERGE (item:Item {id: row.id})
  SET item += row {.*, published: coalesce(item.published, row.published)}
  MERGE (item)-[:IN_FEED]->(feed)
)
WITH feed
MATCH (feed)<-[:IN_FEED]-(item)
WITH feed, item ORDER BY item.published DESC, item.place
WITH feed, collect(item) AS items
// So that a list finds a quiet feed's items without reading every feed's.
SET feed.latest_items = [item IN items[..$kept][..20] | item.id]
FOREACH (item IN items[$kept..] | DETACH DELETE item)
