"""What a ruleset's TOML can say: tables, equipment and modifiers."""
