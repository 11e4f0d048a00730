"""What gtolab raises when input is wrong, and when it had to choose a reading."""


class InputError(ValueError):
    """Input that cannot be used. The message shows the part at fault, and how to put it right."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the sentence alone: the mistake is in the input and not in the code."""
        return [f"InputError: {self}"]


class InputWarning(UserWarning):
    """Input that was used, but in a way that the reader should know about."""
