"""What callers do. A screen is a coroutine that builds a page and awaits an action."""
