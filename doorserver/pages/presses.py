"""What a keyboard can send: a character, or one of these names."""

ENTER, BACKSPACE, TAB, ESCAPE = "<enter>", "<backspace>", "<tab>", "<escape>"
UP, DOWN, LEFT, RIGHT = "<up>", "<down>", "<left>", "<right>"
HOME, END, PAGE_UP, PAGE_DOWN = "<home>", "<end>", "<pgup>", "<pgdn>"
F1, REDRAW, ERASE_LINE = "<f1>", "<redraw>", "<erase>"
ERASE_WORD, INTERRUPT = "<erase word>", "<interrupt>"
SWITCH_LINES = "<lines>"
