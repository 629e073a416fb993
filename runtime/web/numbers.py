"""Numbers as the reader writes them."""

from runtime.web.language import language


def points(value: float) -> str:
    """With up to two decimals. Russian and Ukrainian put a comma before them."""
    written = f"{value:.2f}".rstrip("0").rstrip(".").replace("-", "\N{MINUS SIGN}")
    return written if language() == "en" else written.replace(".", ",")
