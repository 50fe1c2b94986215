"""What keys and clicks mean. `render/lines/reader.py` reads lines by the same grammar."""
