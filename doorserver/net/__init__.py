"""The ways in. The module of each has `listen(gate, settings)`, and ends in `Gate.open`."""
