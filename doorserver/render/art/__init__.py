"""Pictures, drawn in half blocks."""
