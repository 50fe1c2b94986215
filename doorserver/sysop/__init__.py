"""What the sysop's tools need beside the hall: the data's lock, the self-test, and the hub."""
