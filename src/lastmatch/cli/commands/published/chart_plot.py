"""A chart as a picture."""

from pathlib import Path

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lastmatch.core.files.plotting import INK, plotted
from lastmatch.core.files.saving import save_all
from lastmatch.core.text.messages import excerpt, say
from lastmatch.games.two_heaps.charts import Rows, ValueChart, zeros

OTHER = "#1a5fb4"


def save_plot(chart: ValueChart, path: Path, lang: str) -> None:
    """Values as shades with the lost positions marked; with a pass, both sets of those."""
    save_all([(path, plotted(path, lambda figure: _draw(figure, chart, lang), (7, 6.6), dpi=150))])


def _draw(figure: Figure, chart: ValueChart, lang: str) -> None:
    axes = figure.add_subplot(aspect="equal")
    edges = (-0.5, len(chart.values) - 0.5)
    if chart.without_pass:
        _mark(axes, chart.without_pass, say("Losing without the pass").render(lang), hollow=True)
        _mark(axes, chart.values, say("Losing with the pass").render(lang))
    else:
        if not chart.misere:
            _shade(figure, axes, chart.values, say("Grundy value").render(lang))
        _mark(axes, chart.values, say("The player to move loses").render(lang))
    axes.set(xlim=edges, ylim=edges, title=excerpt(chart.game, 60) + " --misere" * chart.misere)
    for heap, axis in enumerate((axes.xaxis, axes.yaxis), 1):
        axis.set_label_text(say("Heap {heap}", heap=heap).render(lang))
        axis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(loc="outside lower center", ncols=2, frameon=False)


def _shade(figure: Figure, axes: Axes, values: Rows, label: str) -> None:
    largest = max(map(max, values))
    shades = colormaps["Blues"].resampled(largest + 2)
    image = axes.imshow(values, shades, origin="lower", vmin=-0.5, vmax=largest + 1.5)
    bar = figure.colorbar(image, label=label, shrink=0.8, ticks=MaxNLocator(integer=True))
    bar.ax.set_ylim(-0.5, largest + 0.5)


def _mark(axes: Axes, values: Rows, label: str, hollow: bool = False) -> None:
    lost = zeros(values)
    area = min(80, (250 / len(values)) ** 2)
    if len(lost) <= 2 * len(values):  # so few marks do not hide each other
        area = max(area, 8)
    axes.scatter(
        [x for x, _ in lost],
        [y for _, y in lost],
        area,
        label=label,
        facecolors="none" if hollow else INK,
        edgecolors=OTHER if hollow else "none",
    )
