"""What runs any scenario: the engine, its storage, accounts and the server."""
