import pickle
import random
from fractions import Fraction
from pathlib import Path

import pytest

import grundy
from grundy import parse

TEXTS = ["0", "-7", "3/8", "1/3", "*", "*5", "^*", "{2|1}", "{3||2|1}", "tiny(2)", "omega - 1"]


@pytest.mark.parametrize("text", TEXTS)
def test_values_pickle_hash_and_cancel(text: str) -> None:
    value = parse(text)
    copy = pickle.loads(pickle.dumps(value))
    assert isinstance(copy, grundy.Value)
    assert (copy, hash(copy), parse(str(value))) == (value, hash(value), value)
    assert value - copy == value + -copy == 0


def test_numbers_agree_with_fractions() -> None:
    chance = random.Random(1)
    for _ in range(200):
        a, b = (
            Fraction(chance.randint(-(2**90), 2**90), chance.choice([1, 2, 3, 2**70])) for _ in "ab"
        )
        value = parse("0") + a
        assert (value + b, b - value, value < b, b <= value) == (a + b, b - a, a < b, b <= a)
        assert (hash(value), int(value), float(value)) == (hash(a), int(a), float(a))


def test_the_order_is_partial() -> None:
    star = parse("*")
    assert not any([star < 0, star <= 0, star > 0, star >= 0, star == 0])
    assert 0 < parse("^") < Fraction(1, 2**100)


def test_numbers_about_a_game_are_fractions() -> None:
    hot = parse("{2|1}")
    assert isinstance(hot.temperature, Fraction)
    assert hot.temperature == grundy.temperature(hot) == Fraction(1, 2)
    assert grundy.thermograph(hot).left == [(-1, 3), (Fraction(1, 2), hot.mean)]


def test_other_types_are_refused() -> None:
    assert parse("*") != "*"
    for attempt in (lambda: parse("1") + 0.5, lambda: int(parse("*")), lambda: grundy.nim(1.0)):
        with pytest.raises(TypeError):
            attempt()


def test_positions_add_and_pickle() -> None:
    position = sum([grundy.nim(10**5000), grundy.kayles(3)]) - grundy.domineering(2, 3) + parse("^")
    assert {pickle.loads(pickle.dumps(position))} == {position}
    assert str(sum([grundy.nim(1), grundy.nim(2)])) == "nim(1) + nim(2)"
    for thing in (grundy.octal("0.77"), grundy.nim):
        assert pickle.loads(pickle.dumps(thing)) == thing


def test_programs_share_no_names() -> None:
    assert parse("x = 3; x") == grundy.grundy(grundy.nim(3)) == 3
    for name in ("x", "a0"):
        with pytest.raises(grundy.InputError):
            parse(name)


def test_pickles_of_version_1_open():
    sample = Path(__file__).parent / "samples" / "pickles-v1.pickle"
    assert pickle.loads(sample.read_bytes()) == [
        parse("{3||2|1}"),
        parse("omega - 1/3"),
        grundy.nim(2, 5) + grundy.domineering(2, 2),
        grundy.octal("0.137"),
    ]
