"""The ways in. Each module has `listen(gate, settings)`, and ends in `Gate.open`."""
