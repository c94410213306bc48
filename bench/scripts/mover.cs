using static Rustic;

Node node = Scene.self();

void Move(Value[] arguments)
{
    int count = (int)arguments[0];
    for (int i = 1; i <= count; i++) node.setPosition(i, 2.5, 3.5);
}

void Lerp(Value[] arguments)
{
    int count = (int)arguments[0];
    double last = 0;
    for (int i = 1; i <= count; i++) last = Smooth.lerp(0, i, 0.5);
    node.setPosition(2 * last, 0, 0);
}

Run(
    onStart: () =>
    {
        Events.connect(node, "move", Move);
        Events.connect(node, "lerp", Lerp);
    },
    update: dt => { });
