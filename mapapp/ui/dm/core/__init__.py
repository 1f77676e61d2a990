"""What every part of the DM's window works with: the workspace, tools and actions."""
