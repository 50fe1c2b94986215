"""The table: the cards, the dice, and what stands beside them."""
