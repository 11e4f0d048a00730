"""What gtolab raises when input is wrong, and when it had to choose a reading."""


class InputError(ValueError):
    """Input that cannot be used. The message quotes the offending piece and says what would work."""


class InputWarning(UserWarning):
    """Input that was used, but in a way that the reader should know about."""
