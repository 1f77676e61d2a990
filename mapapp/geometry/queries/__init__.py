"""Questions about the figures on a board: who reaches whom, and where there is room."""
