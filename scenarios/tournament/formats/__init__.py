"""The formats. Each owns its draw, its later stages, its table and its ending, and sees nothing but `Progress`."""
