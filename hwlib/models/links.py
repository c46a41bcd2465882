"""Links: the CDF F in P(y = 1) = F(η), with what a fit needs of it.

The likelihood is computed on the log scale, so nothing is clipped and the tails stay accurate.
An outcome is given as a `sign`: +1 for y = 1 and −1 for y = 0.
"""

import math
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special

Array = np.ndarray

ROOT_TWO_PI = math.sqrt(2 * math.pi)


class Link(ABC):
    """A CDF F with density f.

    A new link needs only log F, log f and f′/f, and log(1 − F) if f is skewed.
    """

    name: str
    concave = False  # whether the log-likelihood is known to be concave
    # The outer two only guide a start, so they may be rough.
    quartiles: tuple[float, ...] = (-1.0, 0.0, 1.0)

    def __repr__(self) -> str:
        return f"<{self.name} link>"

    @property
    def median(self) -> float:
        """The η at which both outcomes are equally likely."""
        return self.quartiles[1]

    @cached_property
    def stretch(self) -> float:
        """About how many times the logit's its weights are, judged by the slope at the median."""
        return float(1 / (4 * np.exp(self.log_pdf(np.array(self.median)))))

    @abstractmethod
    def log_cdf(self, t: Array) -> Array:
        """log F(t)."""

    def log_sf(self, t: Array) -> Array:
        """log(1 − F(t)), which is log F(−t) if f is symmetric."""
        return self.log_cdf(-t)

    @abstractmethod
    def log_pdf(self, t: Array) -> Array:
        """log f(t)."""

    @abstractmethod
    def log_pdf_slope(self, t: Array) -> Array:
        """f′(t) / f(t)."""

    def cdf(self, t: Array) -> Array:
        """F(t)."""
        return np.exp(self.log_cdf(t))

    def sf(self, t: Array) -> Array:
        """1 − F(t)."""
        return np.exp(self.log_sf(t))

    def loss(self, eta: Array, sign: Array) -> Array:
        """Each row's loss ℓ = −log P, where P is F(η) or 1 − F(η)."""
        return -np.where(sign > 0, self.log_cdf(eta), self.log_sf(eta))

    def loss_and_slope(self, eta: Array, sign: Array) -> tuple[Array, Array]:
        """ℓ, and its derivative ℓ′ = ∓f(η) / P."""
        loss = self.loss(eta, sign)
        return loss, -sign * np.exp(self.log_pdf(eta) + loss)

    def curvature(self, eta: Array, sign: Array) -> Array:
        """The second derivative ℓ″ = ℓ′ (ℓ′ + f′/f)."""
        _, slope = self.loss_and_slope(eta, sign)
        return slope * (slope + self.log_pdf_slope(eta))

    def information(self, eta: Array) -> Array:
        """The expected value of ℓ″ over both outcomes, f² / (F (1 − F))."""
        with np.errstate(all="ignore"):
            log_pdf = self.log_pdf(eta)
            weights = np.exp(2 * log_pdf - self.log_cdf(eta) - self.log_sf(eta))
        return np.where(np.isneginf(log_pdf), 0.0, weights)


class Logit(Link):
    """F(t) = σ(t) = 1 / (1 + e⁻ᵗ)."""

    name = "logit"
    concave = True

    def log_cdf(self, t: Array) -> Array:
        return np.minimum(t, 0.0) - np.log1p(np.exp(-np.abs(t)))

    def cdf(self, t: Array) -> Array:
        return self.sf(np.negative(t))

    def sf(self, t: Array) -> Array:
        with np.errstate(over="ignore"):
            return 1 / (1 + np.exp(t))

    def log_pdf(self, t: Array) -> Array:
        return self.log_cdf(t) + self.log_cdf(-t)

    def log_pdf_slope(self, t: Array) -> Array:
        return -np.tanh(t / 2)

    def loss_and_slope(self, eta: Array, sign: Array) -> tuple[Array, Array]:
        """ℓ = −log σ(±η), and ℓ′ = σ(η) − y, which is ±(P − 1)."""
        t = sign * eta
        odds = np.exp(-np.abs(t))  # of the less likely outcome, so they cannot overflow
        missed = np.maximum(t < 0, odds) / (1.0 + odds)  # 1 − P, whose numerator is 1 if t < 0
        return np.log1p(odds) - np.minimum(t, 0.0), -sign * missed

    def curvature(self, eta: Array, sign: Array) -> Array:
        """ℓ″ = σ(η) (1 − σ(η)), whatever the outcome."""
        odds = np.exp(-np.abs(eta))
        return odds / np.square(1.0 + odds)

    def information(self, eta: Array) -> Array:
        return self.curvature(eta, eta)


class Probit(Link):
    """F = Φ, the standard normal CDF."""

    name = "probit"
    concave = True
    stretch = 0.6  # matches the whole curve better than the slope at the median does

    def log_cdf(self, t: Array) -> Array:
        return special.log_ndtr(t)

    def log_pdf(self, t: Array) -> Array:
        return -(t * t + np.log(2 * np.pi)) / 2

    def log_pdf_slope(self, t: Array) -> Array:
        return -t

    def loss_and_slope(self, eta: Array, sign: Array) -> tuple[Array, Array]:
        """ℓ, and ℓ′ = ∓r, where r = φ(±η) / Φ(±η)."""
        t = sign * eta
        log_p = self.log_cdf(t)
        return -log_p, -sign * _inverse_mills_ratio(t, np.exp(log_p))

    def curvature(self, eta: Array, sign: Array) -> Array:
        """ℓ″ = r (r ± η). Far on the wrong side that cancels, and ℓ″ → 1."""
        t = sign * eta
        r = _inverse_mills_ratio(t, special.ndtr(t))
        return np.where(t < -1e4, 1.0, r * (r + t))


def _inverse_mills_ratio(t: Array, cdf: Array) -> Array:
    """φ(t) / Φ(t). Where Φ might underflow, the slower scaled error function serves."""
    if cdf.min() > 1e-20:
        return np.exp(-0.5 * t * t) / (ROOT_TWO_PI * cdf)
    return 2 / ROOT_TWO_PI / special.erfcx(-t / math.sqrt(2))


class Cauchit(Link):
    """F(t) = arctan(t)/π + 1/2."""

    name = "cauchit"

    def log_cdf(self, t: Array) -> Array:
        """log F(t), from the smaller tail: adding 1/2 would round it away."""
        tail = np.arctan2(1.0, np.abs(t)) / np.pi
        return np.where(t < 0, np.log(tail), np.log1p(-tail))

    def log_pdf(self, t: Array) -> Array:
        return -np.log(np.pi) - 2 * np.log(np.hypot(1.0, t))

    def log_pdf_slope(self, t: Array) -> Array:
        return -2 * t / (1 + t * t)

    def loss_and_slope(self, eta: Array, sign: Array) -> tuple[Array, Array]:
        """ℓ, and ℓ′ = ∓1 / (πP (1 + η²))."""
        log_p = self.log_cdf(sign * eta)
        angle = np.pi * np.exp(log_p)
        return -log_p, -sign / (angle + angle * eta * eta)

    def information(self, eta: Array) -> Array:
        angle, spread = np.arctan2(1.0, np.abs(eta)), 1 + eta * eta  # π × the smaller tail, 1/πf
        return 1 / (angle * spread) / ((np.pi - angle) * spread)


class Cloglog(Link):
    """F(t) = 1 − exp(−eᵗ), the complementary log-log link."""

    name = "cloglog"
    concave = True
    quartiles = tuple(np.log(-np.log([0.75, 0.5, 0.25])))

    def log_cdf(self, t: Array) -> Array:
        rate = _exp(t)
        with np.errstate(divide="ignore"):
            low, high = t + np.log(special.exprel(-rate)), np.log1p(-np.exp(-rate))
        return np.where(t < 0, low, high)

    def log_sf(self, t: Array) -> Array:
        with np.errstate(over="ignore"):
            return -np.exp(t)

    def log_pdf(self, t: Array) -> Array:
        return t + self.log_sf(t)

    def log_pdf_slope(self, t: Array) -> Array:
        return 1 - _exp(t)

    def loss_and_slope(self, eta: Array, sign: Array) -> tuple[Array, Array]:
        """ℓ and ℓ′. With u = exp(η), ℓ′ = −u / (eᵘ − 1) if y = 1, else u."""
        loss = self.loss(eta, sign)
        return loss, np.where(sign > 0, -1 / special.exprel(_exp(eta)), loss)

    def curvature(self, eta: Array, sign: Array) -> Array:
        """ℓ″. For y = 0 it is exp(η), where the general formula would cancel."""
        with np.errstate(over="ignore"):
            return np.where(sign > 0, super().curvature(eta, sign), np.exp(eta))


def _exp(t: Array) -> Array:
    # Past 700, exp(−eᵗ) is exactly 0 in floating point, so the cap changes no result.
    return np.exp(np.minimum(t, 700.0))


class DistributionLink(Link):
    """The CDF of a continuous `scipy.stats` distribution, such as `stats.t(4)`."""

    def __init__(self, distribution: Any) -> None:
        self._distribution = distribution
        family = getattr(distribution, "dist", distribution)
        self.name = getattr(family, "name", type(family).__name__)
        # SciPy's newer distribution classes have their own names for this and for `logsf`.
        quantile = distribution.ppf if hasattr(distribution, "ppf") else distribution.icdf
        try:
            self.quartiles = tuple(float(quantile(p)) for p in (0.25, 0.5, 0.75))
        except TypeError:
            self.quartiles = (np.nan,) * 3
        if not np.isfinite(self.median):
            raise ValueError(
                f"The link {self.name} needs one valid value for each of its parameters, "
                "as in scipy.stats.t(4)."
            )

    def log_cdf(self, t: Array) -> Array:
        return self._distribution.logcdf(t)

    def log_sf(self, t: Array) -> Array:
        law = self._distribution
        return law.logsf(t) if hasattr(law, "logsf") else law.logccdf(t)

    def log_pdf(self, t: Array) -> Array:
        return self._distribution.logpdf(t)

    def log_pdf_slope(self, t: Array) -> Array:
        """f′/f by central differences; 0 outside the support."""
        h = 1e-5 * (1 + np.abs(t - self.median))
        with np.errstate(invalid="ignore"):
            slope = (self.log_pdf(t + h) - self.log_pdf(t - h)) / (2 * h)
        return np.where(np.isfinite(slope), slope, 0.0)


LINKS = {link.name: link for link in (Logit(), Probit(), Cauchit(), Cloglog())}


def get_link(link: Any) -> Link:
    """The `Link` for "logit", "probit", "cauchit", "cloglog" or a continuous distribution."""
    if isinstance(link, str) and link in LINKS:
        return LINKS[link]
    if isinstance(link, Link):
        return link
    family = getattr(link, "dist", link)
    discrete = any("discrete" in kind.__name__.lower() for kind in type(family).__mro__)
    if not discrete and not isinstance(link, type) and hasattr(link, "logcdf"):
        return DistributionLink(link)
    raise ValueError(
        f"link must be one of {', '.join(LINKS)}, or a continuous scipy.stats distribution, "
        f"not {getattr(family, 'name', link)!r}."
    )
