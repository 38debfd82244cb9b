"""Centring, standardising and powers."""

import numpy as np
import pandas as pd
import pytest

from linreg_guide import centre, powers, standardise

TABLE = {"a": [1, 5], "b": [10, 30], "name": ["p", "q"]}


def listed(table):
    return {name: list(column) for name, column in table.items()}


def test_only_the_named_columns_change():
    assert listed(centre(TABLE, "a")) == TABLE | {"a": [-2, 2]}
    assert listed(standardise(TABLE, "b", "a")) == TABLE | {"a": [-1, 1], "b": [-1, 1]}


def test_new_rows_use_the_training_tables_numbers():
    assert centre({"a": 9}, "a", like=TABLE) == {"a": 6}
    assert listed(standardise({"a": [9, 9]}, "a", like=TABLE)) == {"a": [3, 3]}


def test_a_constant_can_be_centred():
    assert listed(centre([4, 4], "x")) == {"x": [0, 0]}


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_standardising_extreme_units(unit):
    assert standardise([unit, 5 * unit], "x")["x"] == pytest.approx([-1, 1])


def test_every_block_is_kept():
    assert np.array_equal(centre(np.arange(40_001), "x")["x"], np.arange(-20_000, 20_001))


def test_pandas_labels_are_kept():
    table = pd.DataFrame(TABLE, index=[7, 3])
    assert powers(table, "a", 2)["a^2"].to_dict() == {7: 1, 3: 25}
    assert centre(table, "a")["a"].to_dict() == {7: -2, 3: 2}


def test_the_lowest_and_highest_powers():
    assert powers(TABLE, "a", 1) == TABLE
    assert powers([-2], "x", 100)["x^100"] == 2.0**100
    assert powers([1e102], "x", 3)["x^3"] == pytest.approx(1e306)
