"""The charsets that a caller can choose from. Their names are stored with a player's options."""

UTF8, CP437, ASCII = "utf-8", "cp437", "ascii"
PLAIN = "plain"  # chosen like a charset: lines in ASCII, with no escape codes at all
PETSCII = "petscii"  # never chosen: a Commodore is known by how it calls
AUTO = "auto"
CHOICES = {UTF8: "UTF-8", CP437: "CP437", ASCII: "ASCII", PLAIN: "plain text, in lines"}
