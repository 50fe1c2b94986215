"""A page as a document: elements in JSON, which a browser lays out for a finger or a reader."""
