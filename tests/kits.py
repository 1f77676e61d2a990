"""A few items and powers of the tests' own."""

RULES = """
[effects]
zap = { spell = true, level = 1, time = 5, damage = "1/level", range = 100 }
fizz = { spell = true, level = 1, time = 1, damage = "1", range = 100 }
knit = { heal = "4" }
"hot breath" = { damage = "7", shape = "cone", size = 40, width = 20 }
glare = { damage = "2" }

[conditions]
tingling = { badge = "Ti", offered = false }

[items]
"wand of zaps" = { kind = "wand", effects = ["zap"], level = 9, charges = 20 }
"wand of sloth" = { kind = "wand", effects = ["zap"], charges = 5, time = 8 }
"staff of two" = { kind = "staff", effects = ["zap", "fizz"], charges = 5 }
"potion of knitting" = { kind = "potion", effects = ["knit"] }
"band of guarding" = { bonuses = [{ to = "ac", value = "plus" }] }

[traits.shifty]
bonuses = [{ to = "foes", value = -2 }]
"""
