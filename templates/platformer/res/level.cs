using static Osier;

/// The rules: take every coin, and stay out of the pit.
static class Level
{
    static int taken, total;

    static void Main() => Run(onStart: Start, update: Update);

    static void Start()
    {
        foreach (Node coin in Scene.query(new(tag: "coin")))
        {
            Events.connect(coin, "entered", _ => Take(coin));
            total++;
        }
        ShowScore();

        Node hero = Scene.find("Hero");
        Vector home = hero.worldPosition();
        Events.on("Pit_Entered", _ => hero.teleport(home));
    }

    static void Update(double dt)
    {
        if (Input.action("restart").pressed) Scene.reload();
    }

    static void Take(Node coin)
    {
        coin.destroy();
        taken++;
        ShowScore();
        Effects.pulse("Icon", [1.4, 1.4], 0.1);
    }

    static void ShowScore()
    {
        Scene.find("Score").text = $"{taken} / {total}";
        Scene.find("Won").visible = taken == total;
    }
}
