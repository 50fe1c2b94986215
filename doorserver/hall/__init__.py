"""The one hall that every caller shares. It knows nothing of screens or sockets."""
