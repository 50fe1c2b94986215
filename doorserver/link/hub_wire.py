"""What is said between a member board's door and its hub. `docs/hub-protocol.md` specifies it.

Doors and hubs are upgraded apart, so every release must speak every protocol up to its own.
"""

PROTOCOL = 2  # which added the charset "petscii"
CERTIFICATE_NAME = "hub.pem"  # in the hub's data directory, with its key

# In place of a TLS handshake, and then a reason: the hub will not take this line just now.
BUSY = b"BUSY "

# Besides the frames of `wire`:
BULLETINS = b"B"  # a first frame, in place of a call
PING = b"P"  # from a door that has heard nothing for a while; the hub says it back

QUIET_SECONDS = 10  # before a door sends a PING
PING_SECONDS = 15  # before it gives the link up
