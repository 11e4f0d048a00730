"""course."""

__all__: list[str] = []
