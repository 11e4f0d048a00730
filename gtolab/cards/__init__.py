"""cards."""

__all__: list[str] = []
