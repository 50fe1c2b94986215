"""The sixteen colours in PC order. A style is a foreground, plus `on(background)`."""

Style = int

BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY = range(8)
DARK, LIGHT_BLUE, LIGHT_GREEN, LIGHT_CYAN, LIGHT_RED, PINK, YELLOW, WHITE = range(8, 16)
ANSI_ORDER = (0, 4, 2, 6, 1, 5, 3, 7)  # red and blue change places, so this maps either way


def on(background: int) -> Style:
    """Backgrounds are the eight dim colours: BBS terminals blink for the bright ones."""
    return (background & 7) << 4


def foreground(style: Style) -> int:
    return style & 15


def background(style: Style) -> int:
    return style >> 4
