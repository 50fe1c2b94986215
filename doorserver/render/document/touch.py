"""The screens' words for somebody who has buttons, and no keys to press."""

import re

from doorserver.pages.keys import Key
from doorserver.render.phrases import capitalised

# A sentence that is not here is shown as it is.
_REWORDED = {
    " Press Tab.": " Tap to answer.",
    " Type Y.": " Tap to answer.",
    ": type Y.": ".",
    ": Y in the lobby.": ", from the lobby.",
    " Y in the lobby answers.": " Answer in the lobby.",
    " Enter alone plays as a guest.": "",
    " Enter alone goes back.": "",
    "then Enter. Enter alone ends": "then tap OK. OK alone ends",
    ", or Enter to go back.": ".",
    " Not you? Enter goes back.": "",
    "V opens your last score sheet again.": "",
    " C starts one.": " Challenge starts one.",
    " G lists your": " My games lists your",
    "and type D.": "and tap Daily.",
    " Q goes back to the table.": " Go back to the table.",
    ": W claims the win.": ", so you may claim the win.",
    ": W calls the game off.": ", so a claim calls the game off.",
    " W claims the win.": " you may claim the win.",
    " W claims the win from": " You may claim the win from",
    " (V, when it ends)": "",
    "and # shows all of it": "and a tap on that shows all of it",
    "With A, a guest": "In the lobby, a guest",
    "type Z to stop here.": "resign to stop here.",
    "Type A to take a handle": "Take a handle",
    " Type A for one.": "",
    " A in the lobby takes a handle.": " You can take a handle in the lobby.",
    " Press I to stop.": "",
    " Press D to sail.": "",
    " and press I.": " and tap Ignore.",
    "Press a key, or the line": "Tap a button, or the line",
    " seconds with no key ": " seconds with no answer ",
}
_PHRASES = re.compile("|".join(map(re.escape, _REWORDED)))
_LABELS = {
    "your turn": "Next turn",
    "Same Names (rematch)": "Rematch",
    "Start Over": "Start over",
}


def for_touch(text: str) -> str:
    return _PHRASES.sub(lambda found: _REWORDED[found[0]], text)


def label_of(key: Key) -> str:
    return _LABELS.get(key.label) or capitalised(key.label)
