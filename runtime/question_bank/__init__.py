"""Sets of questions that any game may draw on."""
