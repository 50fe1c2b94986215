"""Pages as sentences, and typed lines as actions: for screen readers, MUD clients and netcat."""
