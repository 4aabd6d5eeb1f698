"""From a model's scores to a list that a reader or a group would accept, with its reasons."""
