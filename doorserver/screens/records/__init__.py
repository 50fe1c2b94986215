"""Looking back: leaders, profiles and reviews."""
