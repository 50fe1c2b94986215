BONUS, EXTRA = "bonus", "extra"
