"""What a model prints, predicts and warns of, and that it cannot be changed."""

import copy
import dataclasses
import operator
import pickle

import numpy as np
import pytest

import linreg_guide as lg
from linreg_guide import ExtrapolationWarning, Model, datasets, fit

HOUSES = datasets.seven_houses()
UNITS = {"price": "lakh", "size": "square metre", "age": "year"}
BILL = Model(10, {"ac": 2, "dryer": 5}, "bill")


@pytest.fixture
def model():
    return fit(HOUSES, "price", units=UNITS)


@pytest.mark.parametrize(
    ("intercept", "weight", "text"),
    [
        (-800, 80, "y = -800 + 80 * x"),
        (1 / 3, -2 / 3, "y = 0.333333 - 0.666667 * x"),
        (-0.0, -0.0, "y = 0 + 0 * x"),
        (12_345_678.9, 99_999.44, "y = 12345679 + 99999.4 * x"),
        (-1_234_567.8, 999_999.7, "y = -1234568 + 1000000 * x"),
        (1e15, 1e-8, "y = 1e+15 + 1e-08 * x"),
        (2e15, 9e14, "y = 2e+15 + 900000000000000 * x"),
    ],
)
def test_printing(intercept, weight, text):
    assert str(Model(intercept, {"x": weight})) == text


def test_the_repr_is_the_code_that_makes_it():
    written = Model(np.float32(1), {"x": np.int8(2)}, units={"x": "m"}, ranges={"x": (0, 1)})
    assert repr(written) == "Model(intercept=1.0, weights={'x': 2.0}, target='y')"


def test_explaining_without_units():
    assert Model(1, {"x": -2}).explain() == "intercept: 1 units of y\nx: -2 units of y per unit"


def test_scalars_are_plain_floats(model):
    slopes, table = model.gradient(HOUSES), lg.summary(model)
    values = [
        *(score(HOUSES) for score in (model.mse, model.rmse, model.mae, model.r_squared)),
        *(model.intercept, *model.weights.values(), *model.ranges["age"]),
        *(slopes.intercept, *slopes.weights.values()),
        *(table.r_squared, table.residual_error, *table.intervals["age"]),
        *(part["age"] for part in (table.standard_errors, table.t_values, table.p_values)),
        *model.contributions(size=np.int8(99), age=9).values(),
        *lg.prediction_interval(model, size=99, age=9),
        lg.leverage(model, size=99, age=9),
    ]
    assert {type(value) for value in values} == {float}


def test_no_result_is_minus_zero():
    assert str(Model(0, {"x": -2}).contributions(x=0)) == "{'x': 0.0}"
    assert "-0.0" not in str(Model(0, {"x": 1}).gradient([1, 2], [1, 2]))
    assert "-0.0" not in repr(fit([[1, 3], [2, -7], [4, 1], [9, 5]], [-1, -2, -4, -9]))


def test_a_single_number_is_repeated_beside_a_column():
    assert BILL.predict(ac=[0, 10], dryer=3).tolist() == [25, 45]


def test_a_flat_array_is_a_row_for_several_features_and_a_column_for_one():
    assert BILL.predict([5, 3]) == 35
    assert BILL.hold(dryer=3).predict([5, 3]).tolist() == [35, 31]


def test_features_can_be_named_like_our_arguments():
    named = Model(1, {"data": 2, "self": 3})
    assert named.predict(data=1, self=1) == named.hold(self=1).hold(data=1).predict() == 6
    assert named.contributions(data=1, self=1) == {"data": 2, "self": 3}
    fitted = fit({"model": [1, 2, 3], "y": [1, 3, 2]}, "y")
    assert lg.leverage(fitted, model=2) == pytest.approx(1 / 3)
    for interval in (lg.confidence_interval, lg.prediction_interval):
        assert np.mean(interval(fitted, model=2)) == pytest.approx(2)


def test_a_baseline_predicts_the_mean_for_each_row():
    mean = lg.baseline([[1, 2], [3, 4], [5, 7]], [1, 2, 6])
    assert mean.predict() == mean.predict(5) == mean.predict({}) == 3
    assert mean.predict(HOUSES).tolist() == [3] * 7
    assert mean.predict(np.ones((2, 5))).tolist() == [3, 3]
    assert mean.r_squared([0, 0, 0], [1, 2, 6]) == 0
    assert lg.leverage(mean, HOUSES) == pytest.approx([1 / 3] * 7)


def test_holding_keeps_the_rest(model):
    held = model.hold(age=10)
    assert held.predict(size=100) == pytest.approx(model.predict(size=100, age=10))
    assert (held.units, held.ranges) == (
        {"price": "lakh", "size": "square metre"},
        {"size": (50, 140)},
    )


def test_scores_can_use_another_label_or_one_row():
    assert BILL.mae({"ac": [5], "dryer": [3], "paid": [31]}, "paid") == 4
    assert BILL.mse({"ac": 5, "dryer": 3, "bill": 31}) == 16


@pytest.mark.parametrize("unit", [1e-200, 1, 5e307])
@pytest.mark.parametrize("sign", [1, -1])
def test_scores_survive_extreme_units(unit, sign):
    flat, x, y = Model(0, {"x": 0}), [1, 2], [0, sign * 3 * unit]
    assert flat.rmse(x, y) / unit == pytest.approx(4.5**0.5)
    assert flat.r_squared(x, y) == pytest.approx(-1)


@pytest.mark.parametrize(
    "ask",
    [
        Model.predict,
        Model.hold,
        Model.contributions,
        lg.confidence_interval,
        lg.prediction_interval,
    ],
)
def test_one_warning_names_each_feature_and_points_at_the_caller(model, ask):
    with pytest.warns(ExtrapolationWarning) as caught:
        ask(model, size=400, age=1 / 3)
    [warning] = caught
    assert warning.filename == __file__
    assert str(warning.message) == (
        "size = 400 is outside the fitted range, 50 to 140. "
        "age = 0.333333 is outside the fitted range, 5 to 40."
    )


@pytest.mark.parametrize(("row", "size"), [(0, 49), (39_999, 141.234), (5, 140.00000000000003)])
def test_one_stray_row_in_any_block_is_enough(model, row, size):
    sizes = np.full(40_000, 140.0)
    sizes[row] = size
    with pytest.warns(ExtrapolationWarning, match=f"^size = {size} is [^.]*, 50 to 140.$") as seen:
        model.predict(size=sizes, age=10)
    assert len(seen) == 1


def test_the_warning_names_the_value_that_is_outside(model):
    with pytest.warns(ExtrapolationWarning, match="^size = 49 is"):
        model.predict(size=[49, 100], age=10)


def test_a_range_below_zero():
    assert fit([-9, -5], [1, 3]).predict([-7]) == pytest.approx([2])


def test_no_warning_at_the_edges_or_from_scores_or_hand_written_models(model):
    assert model.predict(size=[50, 140], age=[40, 5]).shape == (2,)
    assert model.mse({"size": [400], "age": [1], "price": [0]}) > 0
    assert BILL.predict(ac=1e6, dryer=-1) == 2_000_005


@pytest.mark.parametrize("part", ["weights", "units", "ranges"])
def test_a_model_cannot_be_changed(model, part):
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(model, part, {})
    for change in (
        lambda d: operator.setitem(d, "age", 1),
        lambda d: operator.delitem(d, "age"),
        lambda d: operator.ior(d, {"age": 1}),
        lambda d: d.update(age=1),
        lambda d: d.setdefault("new"),
        lambda d: d.pop("age"),
        lambda d: d.popitem(),
        lambda d: d.clear(),
    ):
        with pytest.raises(TypeError, match="cannot be changed"):
            change(getattr(model, part))


def test_a_model_keeps_its_own_copy_of_what_it_was_given():
    weights, ends = {"x": 1}, [0, 1]
    written = Model(0, weights, ranges={"x": ends})
    weights["x"] = ends[1] = 9
    assert (written.weights, written.ranges) == ({"x": 1}, {"x": (0, 1)})


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_clone_is_the_same_model(model, clone):
    assert {clone(model), model, fit(HOUSES, "price", units=UNITS)} == {model}
    assert lg.summary(clone(model)) == lg.summary(model)
    assert clone(model).units == UNITS
    with pytest.raises(TypeError, match="cannot be changed"):
        clone(model).weights.clear()
