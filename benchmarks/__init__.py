"""Speed and memory, ours and the peers': `uv run --group peers python -m benchmarks`."""
