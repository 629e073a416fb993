"""This process's sockets: who is behind each, their rooms, and the views sent to them."""
