#nullable enable
using System;
using OsierHost;

/// <summary>What a script starts from, with `using static`.</summary>
public static partial class Rustic
{
    /// <summary>Canonical paths.</summary>
    public static GamePaths game { get; } = new();

    /// <summary>Registers one function for every hook, and returns. It is given the hook's name, such as "on_start" or
    /// "update", and the length of the frame or tick.</summary>
    public static void Run(Action<string, double> behavior)
    {
        ArgumentNullException.ThrowIfNull(behavior);
        foreach (var (hook, name) in System.Linq.Enumerable.Index(Script.HookNames))
            Script.Running.AddHook(hook, dt => behavior(name, dt));
    }

    /// <summary>Registers the hooks that are named, and returns. The others cost nothing.</summary>
    public static void Run(Action? onCreate = null, Action? onEnable = null, Action? onStart = null,
        Action<double>? fixedUpdate = null, Action<double>? update = null, Action<double>? lateUpdate = null,
        Action? onDisable = null, Action? onDestroy = null, Action? onStop = null)
    {
        static Action<double>? Untimed(Action? hook) => hook is null ? null : _ => hook();
        Action<double>?[] hooks =
        [
            Untimed(onCreate), Untimed(onEnable), Untimed(onStart), fixedUpdate, update, lateUpdate,
            Untimed(onDisable), Untimed(onDestroy), Untimed(onStop),
        ];
        for (int hook = 0; hook < hooks.Length; hook++) Script.Running.AddHook(hook, hooks[hook]);
    }

    /// <summary>Lets other scripts run a function with Node.call. Arguments are converted to its parameters' types.</summary>
    public static void Expose(string name, Delegate function) =>
        Script.Running.Exposed[name] = Functions.CallbackOf(function);
}
