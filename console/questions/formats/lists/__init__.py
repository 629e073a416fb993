"""Questions typed as a list: Aiken, and the looser ways that people write in Word or in a message."""
