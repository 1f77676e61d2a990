"""Reading, changing and keeping rulesets."""
