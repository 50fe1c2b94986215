"""The ways in. Each has a module of its name, with `listen(gate, sockets)`."""
