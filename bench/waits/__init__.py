"""Times every screen and every command, on a new board and on a large one."""
