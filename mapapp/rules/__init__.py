"""The rules turn facts into rulings. They know every bonus, and no coordinate."""
