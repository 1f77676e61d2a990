"""One clock for all scenes: what walking adds to it, and what it brings about everywhere."""
