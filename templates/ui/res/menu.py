"""Turns the menu's pages, and keeps its settings from one run to the next."""

from typing import TYPE_CHECKING

from nodes import find
from osier import Events, Input, Save, Scene, Window, osier, run

if TYPE_CHECKING:
    from osier import NodeObject


def open_page(page: str, focus: str) -> None:
    """Keys and gamepads start from the widget that has the focus."""
    for child in find("Pages").children():
        child.visible = child.name == page
    find(focus).focused = True


def go_back(*_: object) -> None:
    open_page("MainPage", "Play")


def apply_settings() -> None:
    light = find("Brightness").value
    find("Backdrop").modulate = (light, light, light)
    find("Wind").paused = not find("Motion").checked
    Window.fullscreen(find("Fullscreen").checked)


def save_setting(widget: "NodeObject", value: float | bool) -> None:
    Save.write(f"settings/{widget.name}", value)
    apply_settings()


def start() -> None:
    find("Title").text = Window.title()
    for widget in Scene.query({"tag": "setting"}):
        widget.value = Save.read(f"settings/{widget.name}", widget.value)
        Events.connect(widget, "changed", save_setting)
    apply_settings()

    Events.on("Play_clicked", lambda _: open_page("PlayPage", "Leave"))
    Events.on("Settings_clicked", lambda _: open_page("SettingsPage", "Brightness"))
    Events.on("Quit_clicked", lambda _: osier.quit())
    Events.on("Back_clicked", go_back)
    Events.on("Leave_clicked", go_back)


def update(_dt: float) -> None:
    if Input.action("back").pressed:
        go_back()


run({"on_start": start, "update": update})
