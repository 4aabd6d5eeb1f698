"""The report's plots, each as an SVG that the page holds within itself."""

import base64
import io
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap, ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from booklook.evaluation.contenders import BASELINE, HYBRID
from booklook.evaluation.results import Results
from booklook.features.squares import CONFIGURATIONS

INK, GREY, RULE, LOVE, HATE = "#25221e", "#8a857c", "#e7e2d8", "#b5304a", "#2f6690"
PALETTE = ("#2f6690", "#e09f3e", "#3a8d6d", "#7b5ea7", "#56b4e9", "#a0622d", "#d985b5", "#8aa62f", "#1b3a4b")
FEWEST_IN_A_BIN = 20  # a share of fewer ratings is mostly noise
FADED = 0.25
MOST_WRITTEN = 8  # rows or columns of a grid whose cells have room for their ratings
STYLE: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "figure.constrained_layout.use": True,
    "font.size": 9.5,
    "grid.color": RULE,
    "legend.frameon": False,
    "svg.hashsalt": "booklook",  # so that the same results give the same file
    "text.color": INK,
    "text.parse_math": False,
}


def draw_all(results: Results) -> dict[str, str]:
    """Data URLs by name. A plot with nothing to show is left out."""
    colours = dict(zip(results.setup["models"], cycle(PALETTE), strict=False)) | {BASELINE: GREY, HYBRID: LOVE}
    with mpl.rc_context(STYLE):
        figures = {"calibration": _calibration(results, colours)}
        if results.summary["hated@10"].notna().any():
            figures["trade_off"] = _trade_off(results, colours)
        if len(results.configurations):
            figures["configurations"] = _configurations(results)
        for model, grids in results.grids.groupby("model"):
            figures[f"grids of {model}"] = _grids(str(model), grids)
        return {name: _data_url(figure) for name, figure in figures.items()}


def _trade_off(results: Results, colours: Mapping[str, str]) -> Figure:
    figure = Figure((9, 4.2))
    axes = figure.subplots()
    for model, curve in results.cautions.groupby("model"):
        axes.plot(curve["hated@10"], curve["ndcg@10"], ".-", color=colours[model], label=f"{model}, by caution")
        for caution, *point in curve[["caution", "hated@10", "ndcg@10"]].to_numpy():
            axes.annotate(f"{caution:g}", point, (-5, 6), textcoords="offset points", ha="right", color=colours[model])
    for model in results.setup["models"]:
        scores = results.scores[results.scores["model"] == model].set_index("metric")
        hated, hits = scores.loc["hated@10"], scores.loc["ndcg@10"]
        axes.hlines(hits["value"], hated["low"], hated["high"], colours[model], alpha=0.35)
        axes.vlines(hated["value"], hits["low"], hits["high"], colours[model], alpha=0.35)
        axes.plot(hated["value"], hits["value"], "o", color=colours[model], ms=8, mec="white", label=model)
    axes.margins(0.15)  # room for the labels
    axes.set(xlabel="hated@10: further left is safer", ylabel="NDCG@10: higher is more hits", xlim=0, ylim=0)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside right upper")
    return figure


def _calibration(results: Results, colours: Mapping[str, str]) -> Figure:
    figure = Figure((9, 4.2))
    curves, spread = figure.subplots(1, 2)
    curves.plot([0, 1], [0, 1], "--", color=INK, linewidth=0.8)
    for model in results.setup["models"]:
        bins = results.calibration[results.calibration["model"] == model]
        steady = bins[bins["ratings"] >= FEWEST_IN_A_BIN]
        curves.plot(steady["chance"], steady["loved"], ".-", color=colours[model], label=model)
        spread.plot(bins["chance"], bins["ratings"] / bins["ratings"].sum(), ".-", color=colours[model])
    curves.set(ylabel="share that was loved", ylim=(0, 1))
    spread.set(ylabel="share of the held-out ratings", ylim=0)
    for axes in (curves, spread):
        axes.set(xlabel="chance of love given", xlim=(0, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside right upper")
    return figure


def _configurations(results: Results) -> Figure:
    figure = Figure((9, 4.8))
    table, verbs = results.configurations, {"L": "loved", "H": "didn't"}
    usual = np.average(table["loved"], weights=table["ratings"])
    # Column by column, so that the top row holds the squares in which the other reader loved this book.
    for name, axes in zip(CONFIGURATIONS, figure.subplots(2, 4, sharey=True).T.flat, strict=True):
        groups = table[table["configuration"] == name]
        axes.axhline(usual, color=INK, linestyle="--", linewidth=0.8)
        axes.plot(groups["share"], groups["loved"], "o-", ms=4, color=LOVE if name.endswith("L") else HATE)
        axes.set_title(name, loc="left", fontweight="bold")
        axes.set_title(f"you {verbs[name[0]]}, they {verbs[name[1]]}", loc="right", fontsize=8, color=GREY)
        axes.xaxis.set_major_locator(MaxNLocator(3))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.supxlabel("the configuration's share of a pair's squares", fontsize="medium")
    figure.supylabel("share that was loved", fontsize="medium")
    return figure


def _grids(model: str, grids: pd.DataFrame) -> Figure:
    """Side by side in one scale of colours. A cell is faded unless both its row and its column have a label."""
    figure = Figure((9, 4.2))
    colours = LinearSegmentedColormap.from_list("ratings", ["#5b93bf", RULE, "#d9647b"])
    norm = Normalize(min(map(np.min, grids["ratings"])), max(map(np.max, grids["ratings"])))
    panels = figure.subplots(1, len(grids), squeeze=False)[0]
    for axes, grid in zip(panels, grids.itertuples(), strict=True):
        ratings = np.array(grid.ratings)
        labelled = np.outer(*(np.array(labels) != "" for labels in (grid.row_labels, grid.column_labels)))
        mesh = axes.pcolormesh(*map(np.arange, ratings.shape[::-1]), ratings, cmap=colours, norm=norm)
        veil = np.ma.masked_where(labelled, ratings)
        axes.pcolormesh(*map(np.arange, ratings.shape[::-1]), veil, cmap=ListedColormap(["white"]), alpha=1 - FADED)
        if max(ratings.shape) <= MOST_WRITTEN:
            for (row, column), rating in np.ndenumerate(ratings):
                colour = INK if labelled[row, column] else GREY
                axes.text(column, row, f"{rating:.1f}", ha="center", va="center", color=colour)
        axes.set_yticks(range(len(grid.row_labels)), grid.row_labels)
        axes.set_xticks(range(len(grid.column_labels)), grid.column_labels)
        axes.tick_params(length=0, labelsize=min(9, 160 / max(ratings.shape)))
        axes.set(title=f"{model}: {grid.title}", xlabel="kinds of book", ylabel="kinds of reader", box_aspect=1)
        axes.grid(visible=False)
    figure.colorbar(mesh, ax=panels, label="mean rating", shrink=0.8, panchor=False)
    return figure


def _data_url(figure: Figure) -> str:
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
