"""money."""

__all__: list[str] = []
