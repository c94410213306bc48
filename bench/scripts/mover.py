from rustic import Events, Scene, Smooth, run

node = Scene.self()


def move(count: int) -> None:
    for i in range(1, count + 1):
        node.setPosition(i, 2.5, 3.5)


def lerp(count: int) -> None:
    last = None
    for i in range(1, count + 1):
        last = Smooth.lerp(0, i, 0.5)
    assert isinstance(last, int | float)
    node.setPosition(2 * last, 0, 0)


def start() -> None:
    Events.connect(node, "move", move)
    Events.connect(node, "lerp", lerp)


run({"on_start": start, "update": lambda dt: None})
