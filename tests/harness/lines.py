"""The server's end of a caller's line, for a board in this process."""


def line_of(board, caller):
    """Its protocol, whose `data_received` takes packets that TCP can neither join nor split."""
    pipes = (session.terminal._pipe.transport for session in board.app.gate.sessions)
    address = caller.transport.get_extra_info("sockname")
    return next(it for it in pipes if it.get_extra_info("peername") == address).get_protocol()
