"""The number in an answer to an exercise, however a player words it."""

import math
import re
import unicodedata
from typing import Any

import numpy as np

from gtolab.readers.cells import amounts, readings

PERCENT = re.compile(r"(?i)%|per ?cent|pct")
COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5}
_NOT_FIGURES = re.compile(r"\b[345]-?bet\w*|\b[2-9]{2}[so]\b|(?<=bb)\s*(/|per)\s*100")  # 3-bet, 32o, bb/100
_OVER = re.compile(r"/|\b(?:in|of)\b")


def numbers_in(answer: Any) -> list[float]:
    """What an answer can mean, if it holds one figure or one fraction. Words around it are passed over.

    >>> [numbers_in(text) for text in ("call 37,5 %", "11 bigs", "3 of 4", "a quarter", "1,250", "2 or 3")]
    [[0.375], [11.0], [0.75], [0.25], [1250.0, 1.25], []]
    """
    if not isinstance(answer, str):
        try:
            number = float(np.asarray(answer).item())
        except (TypeError, ValueError, OverflowError):
            return []
        return [number] if math.isfinite(number) else []
    text = unicodedata.normalize("NFKC", answer).lower().rpartition("=")[2]  # what follows any working
    text = re.sub(r"[−–]|\b(?:minus|negative) ", "-", _NOT_FIGURES.sub(" ", text)).replace("⁄", "/")
    text = re.sub(r"(?<=\d)(?=[a-z]{2}|x)", " ", _in_digits(text))  # 11bigs, 1.5x
    scale = 100 if PERCENT.search(text) else 1
    match amounts(text):
        case [figure]:
            return [number / scale for number in readings(figure[0])]
        case [top, bottom] if _OVER.search(text[top.end() : bottom.start()]) and "%" not in top[0]:
            return [over / under for over in readings(top[0]) for under in readings(bottom[0]) if under]
    return []


def _in_digits(text: str) -> str:
    """An answer that is all in words, such as "one in three" or "two thirds", with digits for them."""
    if re.search(r"\d", text):
        return text
    for count, word in enumerate(COUNTS):
        text = re.sub(rf"\b{word}\b", str(count), text)
    for word, parts in PARTS.items():
        text = re.sub(rf"(\d)[ -]{word}s?\b", rf"\1/{parts}", text)
        text = re.sub(rf"\b{word}\b", f"1/{parts}", text)
    return text
