"""Values that nobody should send, and how long to try them."""

import os

# SMENA_FUZZ=30 tries thirty times as much, with that number as the seed.
EFFORT = int(os.environ.get("SMENA_FUZZ", "1"))

TEXTS = (
    *(
        "",
        " ",
        "\x00",
        "a\x00b",
        "a\r\nb: c",
        "%",
        "%s %(x)s {0}",
        "\\",
        "'\"<",
        "../..",
        "//[",
        "https://[",
        "\u202e\uffff",
    ),
    *("ё" * 121, "𝄞" * 256, "ﷺ" * 40, "İ" * 120, "x" * 5000),
    *("0", "-1", "1.5", "1e999", "NaN", "²", "٣", str(2**31), str(2**63), str(-(2**63) - 1), "9" * 5000, "1,²"),
    *("0001-01-01", "9999-12-31", "9999-12-31T23:59:59-23:59", "2200-12-31T23:59", "GMT+14:59", "[]", "null"),
)
NUMBERS = (0, -1, 1, 2, 99, 2**31 - 1, -(2**31) + 1, 2**31, 2**53 - 1, 2**63, -(2**64), 10**400, 0.5, 1e308)
VALUES = (*TEXTS, *NUMBERS, None, True, [], {}, [[]], [None], [2**63], [1] * 3000, ["player1"], {"a": {}})
# As they stand in JSON, since Python would not write them.
RAW_JSON = ('"\\ud800"', "NaN", "-Infinity", "1e999", "9" * 5000, "[" * 5000 + "]" * 5000, '{"a":' * 3000, "\x00", "")
