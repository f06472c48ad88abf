"""The warehouse client that ../../generate writes."""
