"""The narrow table: the card in two halves, the dice under it, and talk."""
