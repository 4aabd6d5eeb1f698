// A reader's state, and the ids and tokens of the items that they have not visited, newest first, in one record
// These are the newest $limit items, and each feed's latest items up to an equal share of $limit.
// Items with the same title, link and date are one article, and a visit to any of them excludes it.
MATCH (reader:Reader {id: $reader})
CALL (reader) {
  MATCH (reader)-[:KEEPS]->(kept)
  RETURN collect(CASE WHEN kept:ReadingState THEN properties(kept) END)[0] AS state, collect(kept.item) AS visited,
         collect(kept.title) AS visited_titles
}
CALL (visited, visited_titles) {
  CALL (visited) {
    MATCH (item:Item) WHERE item.published IS NOT NULL AND NOT item.id IN visited
    RETURN item ORDER BY item.published DESC, item.place LIMIT $limit
    UNION
    WITH $limit / (COUNT { (:Feed) } + 1) + 1 AS share
    MATCH (feed:Feed)
    UNWIND feed.latest_items[..share] AS id
    MATCH (item:Item {id: id}) WHERE NOT id IN visited
    RETURN item
  }
  WITH item WHERE CASE WHEN item.title IN visited_titles THEN NOT EXISTS {
    MATCH (copy:Item {published: item.published})
    WHERE copy.link = item.link AND copy.title = item.title AND copy.id IN visited
  } ELSE true END
  WITH item ORDER BY item.words DESC, item.id
  WITH item.title AS title, coalesce(item.link, item.id) AS link, item.published AS published, collect(item)[0] AS item
  ORDER BY published DESC, item.place, item.id
  RETURN collect(item.id) AS ids, collect(item.tokens) AS tokens
}
RETURN state, ids, tokens
