import pytest

from console import cli


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--help"], "показати цю довідку"),
        (["user", "add"], "помилка: бракує аргументів: --role, LOGIN"),
        (["serve", "--port", "x"], "аргумент --port: значення 'x' не підходить"),
        (["dance"], "варіанта 'dance' немає"),
    ],
)
def test_the_argument_parser_speaks_the_terminals_language(arguments, expected, monkeypatch, capsys):
    monkeypatch.setenv("SMENA_LANGUAGE", "uk")
    with pytest.raises(SystemExit):
        cli.run(arguments, create_app=None)
    printed = "".join(capsys.readouterr())
    assert printed.startswith("використання: smena")
    assert expected in printed
