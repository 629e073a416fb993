"""Camp shifts: the roster, login cards and erasure."""
