"""The facts about a table that several readings weigh."""
