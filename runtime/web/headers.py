"""What every reply tells the browser not to do."""

CONTENT_POLICY = (
    # An older Firefox draws no icon from the sprite under `default-src 'none'`, so the rest is forbidden by name.
    "default-src 'self'; object-src 'none'; frame-src 'none'; font-src 'none'; manifest-src 'none'; "
    "script-src 'self'; style-src 'self'; img-src 'self' data:; media-src 'self'; "
    # Older Safari does not count a WebSocket to the same host as 'self'.
    "connect-src 'self' ws://{host} wss://{host}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def safety_headers(host: str) -> dict[str, str]:
    return {
        "Content-Security-Policy": CONTENT_POLICY.format(host=host),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
    }
