"""The flows that many screens share."""
