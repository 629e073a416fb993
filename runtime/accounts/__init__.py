"""Accounts, passwords and sign-ins."""

from runtime.accounts.names import ERASED_MARK, LOGIN_LENGTH, find_account, free_login, login_key, well_formed_login
from runtime.accounts.passwords import (
    LONGEST_PASSWORD,
    NO_PASSWORD,
    SHORTEST_PASSWORD,
    generate_password,
    hash_password,
)
from runtime.accounts.sign_ins import (
    FAILED_SIGN_INS,
    MOST_SIGN_INS,
    ROLES,
    Accounts,
    SignIn,
    registration_is_open,
    require_unblocked,
)

__all__ = [
    "ERASED_MARK",
    "FAILED_SIGN_INS",
    "LOGIN_LENGTH",
    "LONGEST_PASSWORD",
    "MOST_SIGN_INS",
    "NO_PASSWORD",
    "ROLES",
    "SHORTEST_PASSWORD",
    "Accounts",
    "SignIn",
    "find_account",
    "free_login",
    "generate_password",
    "hash_password",
    "login_key",
    "registration_is_open",
    "require_unblocked",
    "well_formed_login",
]
