"""The summary that a site writes after a tournament. Only PokerStars' holds the prizes."""

import re

from gtolab.errors import InputError

_STARS = re.compile(r"(?im)^\W{0,9}PokerStars(?:\.\w{2,3})? Tournament #")
_OWN_RESULT = re.compile(
    r"(?im)^Winamax Poker - Tournament summary|^\*{5}.{0,40}Tournament Summary|^[0-9]+\w\w : Hero, "
)
_HAND_HISTORY = re.compile(r'(?i)(?:Hand|Game) #|HandId: #|Game ID: |Hand History for|<session\b|"ohh"')
# A name may hold anything, so the result is what follows the last '(country),'.
_ENTRANT = re.compile(r" *([0-9]{1,7}): .*\),(.*)")
_LOBBY = "Paste the prizes from the tournament's lobby."


def ladder(text: str) -> str:
    """A summary's pool and paid places, one to a line. Any other text is given back as it is."""
    top = text[:2000]
    if not _STARS.search(top):
        if _OWN_RESULT.search(top):
            raise InputError(f"This summary holds only your own result. {_LOBBY}")
        if _HAND_HISTORY.search(top):
            raise InputError(f"This is a hand history, which holds no prizes. {_LOBBY}")
        return text
    lines = [line[:500] for line in text.split("\n")]
    kept = [line for line in lines if line.lstrip().lower().startswith("total prize pool")]
    listed = place = 0
    for line in lines:
        if not (entrant := _ENTRANT.match(line)):
            continue
        result = entrant[2].strip()
        if result.lower() == "still playing":
            raise InputError(f"This summary was written before the end, so it lacks the top prizes. {_LOBBY}")
        if result.startswith("(qualified"):
            raise InputError(
                "This summary does not say what a ticket is worth. Write it like '1-5 Ticket ($109)'."
            )
        place = place + 1 if int(entrant[1]) == listed else int(entrant[1])  # players who tie share a number
        listed = int(entrant[1])
        if result:
            kept.append(f"{place}. {result}")
    return "\n".join(kept) if listed else text
