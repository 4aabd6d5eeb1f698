"""Named queries, whole-graph analytics and the library in a notebook."""
