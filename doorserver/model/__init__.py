"""The values that the store keeps, the hall deals in and the pages show."""
