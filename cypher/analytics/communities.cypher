// The largest taste communities that `booklook analyse` found, each with its most influential books
// $top: how many communities (default 10)
// It needs a run of `booklook analyse`.
MATCH (member:Reader|Book) WHERE member.community <= $top
WITH member ORDER BY member.influence DESC, member.id
WITH member.community AS community, count(CASE WHEN member:Reader THEN 1 END) AS readers,
     collect(CASE WHEN member:Book THEN coalesce(member.title, member.id) END) AS titles
RETURN community, readers, size(titles) AS books, titles[..3] AS leading_books
ORDER BY community
