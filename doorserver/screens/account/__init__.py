"""Who a caller is, and what they prefer."""
