"""The parts of the window that bring their own tools, actions and dialogs."""
