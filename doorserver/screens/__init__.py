"""What callers see. A screen is a coroutine for its flow and a pure function for its picture."""
