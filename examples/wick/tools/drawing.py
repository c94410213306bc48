"""The pieces from which the other scripts put SVG files together."""

from collections.abc import Iterable
from pathlib import Path

RES = Path(__file__).parent.parent / "res"

Setting = str | float


def element(name: str, *children: str, **settings: Setting) -> str:
    """`stroke_width` becomes `stroke-width`."""
    words = "".join(f' {key.replace("_", "-")}="{short(value)}"' for key, value in settings.items())
    return f"<{name}{words}>{''.join(children)}</{name}>" if children else f"<{name}{words}/>"


def short(value: Setting) -> str:
    return value if isinstance(value, str) else f"{round(value, 2):g}"


def data(*words: Setting) -> str:
    """A path's commands, or a transform's numbers."""
    return " ".join(map(short, words))


def shape(outline: str, fill: str, **settings: Setting) -> str:
    return element("path", d=outline, fill=fill, **settings)


def line(outline: str, colour: str, width: float, **settings: Setting) -> str:
    return shape(outline, "none", stroke=colour, stroke_width=width, stroke_linecap="round", **settings)


def oval(x: float, y: float, rx: float, ry: float, fill: str, **settings: Setting) -> str:
    return element("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill, **settings)


def box(x: float, y: float, width: float, height: float, fill: str, radius: float = 0, **settings: Setting) -> str:
    return element("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **settings)


def placed(x: float, y: float, *children: str, turn: float = 0, scale: float = 1) -> str:
    return element("g", *children, transform=f"translate({data(x, y)}) rotate({short(turn)}) scale({short(scale)})")


def gradient(name: str, *colours: str) -> str:
    """Evenly spaced, from the top of a shape to its bottom. Use it as `url(#name)`."""
    stops = (element("stop", offset=i / (len(colours) - 1), stop_color=colour) for i, colour in enumerate(colours))
    return element("linearGradient", *stops, id=name, x2=0, y2=1)


def save(name: str, width: int, height: int, elements: Iterable[str]) -> None:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
    (RES / "art" / name).write_text("\n".join([head, *elements, "</svg>\n"]), encoding="utf-8")
