import pytest

from engine import QueryscopeError, find_problem
from engine.files.secrets import case_from_text, read_secret_file
from tests.helpers import GUESS


def secret_of(text, name="and-password", n=None):
    return case_from_text(find_problem(name), text, 0, n).secret


@pytest.mark.parametrize(
    "text",
    [
        "3 1 2",
        "  3   1\t2 \n\n",
        "3\u00a01\u202f2",
        "3,1,2",
        "3, 1, 2,",
        "3;1;2",
        "3\n1\n2\n",
        "3\r\n1\r\n2\r\n",
        "[3, 1, 2]",
        "(3 1 2)",
        "{3,1,2}",
        '"3","1","2"',
        "! 3 1 2",
        "!3 1 2",
        "\u00a0! 3 1 2",
        "\ufeff3 1 2",
        "3\n3 1 2\n",
        "\ufeff3\r\n! 3 1 2\r\n",
        "3,,\n3,1,2\n",
        "value\n3\n1\n2\n",
        "```text\n3 1 2\n```",
        "3.0 1.0 2.0",
        "# a hard one\n3 1 2",
    ],
)
def test_a_secret_as_people_write_it(text):
    assert secret_of(text) == (3, 1, 2)


def test_one_value_a_line_is_never_taken_for_a_contest_file():
    assert secret_of("2\n5\n7\n", "passcode") == (2, 5, 7)
    assert secret_of("2\n5 7\n", "passcode") == (5, 7)


def test_n_need_not_be_the_length_of_the_secret():
    assert secret_of("7", GUESS, n=10) == (7,)
    assert case_from_text(find_problem(GUESS), "10\n7\n", 0).n == 10


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ("1 2 2", "and-password", "2 appears twice and 3 is missing"),
        ("0 1 2", "and-password", "0 is outside 1..3 and 3 is missing"),
        ("1 2", "and-password", "takes N from 3 to 2,048, not 2"),
        (" \n", "and-password", "the secret is empty"),
        ("1 2\n3 x", "and-password", "'x' on line 2 of the secret is not a whole number"),
        ("1 2.5 3", "and-password", "'2.5' on line 1"),
        ("4\n3 1 2", "and-password", "says N = 4, but what follows is 3 values"),
        ("NaN\n5\n7", "passcode", "'NaN' on line 1"),
        ("#DIV/0!\n5\n7", "passcode", "'#DIV/0!' on line 1"),
        ("about 3\n5\n7", "passcode", "'about' on line 1"),
        ("1 -2", "passcode", "value 2 is -2, outside"),
        ("1 998244353", "passcode", "value 2 is 998244353, outside"),
        ("1,234 5", "passcode", "'1,234' in the secret may be one number or several"),
        ("1 " + "9" * 9000, "passcode", "value 2 is .*outside"),
    ],
)
def test_what_is_wrong_is_named(text, name, words):
    with pytest.raises(QueryscopeError, match=words):
        secret_of(text, name)


def test_n_must_agree_with_the_secret():
    with pytest.raises(QueryscopeError, match="N = 4 needs 4 values, not 3"):
        secret_of("3 1 2", n=4)
    with pytest.raises(QueryscopeError, match="says N = 3, not 4"):
        secret_of("3\n3 1 2", n=4)


@pytest.mark.parametrize(
    ("data", "words"),
    [("3 1 2".encode("utf-16"), "not UTF-8 text"), (b"1 " * 2**21, "larger than 2 MB")],
    ids=["UTF-16", "huge"],
)
def test_a_file_that_cannot_be_a_secret_is_refused(tmp_path, data, words):
    (tmp_path / "secret").write_bytes(data)
    with pytest.raises(QueryscopeError, match=words):
        read_secret_file(tmp_path / "secret")
