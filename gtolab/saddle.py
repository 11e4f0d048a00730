"""Zero-sum matrix games."""

__all__: list[str] = []
