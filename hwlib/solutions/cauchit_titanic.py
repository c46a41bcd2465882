"""Binary regression with any CDF F, fitted by BFGS. By default F is Cauchy's."""

import numpy as np


def cauchy_cdf(t):
    """arctan(t)/π + 1/2, in a form that keeps its digits far to the left."""
    return np.arctan2(1, -t) / np.pi


def cauchy_pdf(t):
    return 1 / (np.pi * (1 + t**2))


def logistic_cdf(t):
    """1 / (1 + exp(-t)), in a form that cannot overflow."""
    return np.exp(-np.logaddexp(0, -t))


def logistic_pdf(t):
    return logistic_cdf(t) * logistic_cdf(-t)


def nll(w, X, y, F=cauchy_cdf):
    """The negative log-likelihood, summed over the rows. y holds 0s and 1s."""
    t = X @ w
    P = np.where(y == 1, F(t), 1 - F(t))
    return -np.log(P).sum()


def gradient(w, X, y, F=cauchy_cdf, f=cauchy_pdf):
    """The gradient of nll. The density f is the derivative of F."""
    t = X @ w
    P = np.where(y == 1, F(t), 1 - F(t))
    return -X.T @ ((2 * y - 1) * f(t) / P)


def fit(X, y, F=cauchy_cdf, f=cauchy_pdf):
    """Minimise nll by BFGS, from w = 0."""
    from scipy.optimize import minimize

    scale = np.abs(X).max(axis=0)
    result = minimize(
        lambda w: nll(w, X / scale, y, F),
        np.zeros(X.shape[1]),
        jac=lambda w: gradient(w, X / scale, y, F, f),
        method="BFGS",
    )
    return result.x / scale


def confusion(w, X, y, F=cauchy_cdf):
    """Counts [[TN, FP], [FN, TP]]: rows are actual, columns predicted."""
    predicted = F(X @ w) > 0.5
    return np.bincount(2 * y + predicted, minlength=4).reshape(2, 2)


def read(name):
    """X, with a column of ones first, and y."""
    rows = np.loadtxt(name, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
    return np.c_[np.ones(len(rows)), rows[:, 1:]], rows[:, 0].astype(int)


if __name__ == "__main__":
    X, y = read("cauchit-training.csv")
    X_test, y_test = read("cauchit-test.csv")
    logit, cauchit = (logistic_cdf, logistic_pdf), (cauchy_cdf, cauchy_pdf)
    for name, (F, f) in [("logit", logit), ("cauchit", cauchit)]:
        w = fit(X, y, F, f)
        print(name, w.round(4), "log-likelihood", round(-nll(w, X, y, F), 3))
        print(confusion(w, X_test, y_test, F))
