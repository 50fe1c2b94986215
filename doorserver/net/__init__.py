"""The ways in. The module of each has `listen(gate, sockets)`, and ends in `Gate.open`."""
