"""What every command works with: its context, the referee, dice and the log's wording."""
