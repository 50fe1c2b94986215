"""The game solved exactly: tables of values, and the advice, bots and reviews drawn from them."""
