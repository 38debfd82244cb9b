"""The small library behind the linear regression guide."""

from linreg_guide import datasets
from linreg_guide._descent import Descent, DivergenceError, descend
from linreg_guide._features import centre, powers, standardise
from linreg_guide._fit import baseline, fit
from linreg_guide._inference import (
    Summary,
    confidence_interval,
    cooks_distance,
    leverage,
    prediction_interval,
    summary,
)
from linreg_guide._model import ExtrapolationWarning, Gradient, Model

__all__ = ["ExtrapolationWarning", "Gradient", "Model", "baseline", "datasets", "fit"]
__all__ += ["Descent", "DivergenceError", "centre", "descend", "powers", "standardise"]
__all__ += ["Summary", "confidence_interval", "prediction_interval", "summary"]
__all__ += ["cooks_distance", "leverage"]
