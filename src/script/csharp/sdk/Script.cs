// One running copy of a script.
#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.Loader;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace OsierHost;

/// <summary>As a synchronization context, it brings what follows an await back to the world's thread.</summary>
sealed unsafe class Script(CallTable* api, nint caller) : SynchronizationContext
{
    public static readonly string[] HookNames =
        ["on_create", "on_enable", "on_start", "fixed_update", "update", "late_update", "on_disable", "on_destroy", "on_stop"];

    public readonly Dictionary<string, Callback> Exposed = [];
    public readonly Dictionary<ulong, Callback> Callbacks = [];

    [ThreadStatic] static Script? running;

    readonly Statics statics = new();
    readonly Action<double>?[] hooks = new Action<double>?[HookNames.Length];
    readonly ConcurrentQueue<Action> posted = new();
    string built = "";
    Packer returned;
    ulong lastToken;
    bool isLoaded;

    public static Script Running => running ?? throw new InvalidOperationException(
        "the engine can be called only from a script's hooks and callbacks, and not from another thread");

    public uint Load(string folder)
    {
        built = folder;
        Enter(0, static (script, _) => script.RunMain());
        isLoaded = true;
        return (uint)hooks.Select((hook, index) => hook is null ? 0 : 1 << index).Sum();
    }

    public void Unload()
    {
        returned.Dispose();
        // What the engine has not dropped would keep the load context alive.
        Callbacks.Clear();
        Exposed.Clear();
        Array.Clear(hooks);
        posted.Clear();
        try
        {
            statics.Unload();
        }
        catch (Exception)
        {
            // From the script's own handler of Unloading. There is nobody left to tell.
        }
    }

    public void AddHook(int hook, Action<double>? function)
    {
        if (isLoaded) throw new InvalidOperationException("Run can be called only while the script is being loaded");
        hooks[hook] += function;
    }

    public void Run(int hook, double dt) =>
        Enter((hook, dt), static (script, call) => script.hooks[call.hook]!(call.dt));

    /// <summary>Runs one of its functions for the engine. `result` may be null.</summary>
    public void Answer(Callback function, Slot* arguments, int count, Slot* result) =>
        Enter((function, arguments: (nint)arguments, count, result: (nint)result), static (script, call) =>
        {
            object? value = call.function(Unpacker.ReadAll((Slot*)call.arguments, call.count));
            if (call.result == 0) return;
            var packer = new Packer();
            try
            {
                *(Slot*)call.result = packer.Pack(value);
            }
            finally
            {
                script.returned.Dispose();
                script.returned = packer;
            }
        });

    /// <summary>Calls the engine's function of that id, or else `function`.</summary>
    public Value Call(int id, ReadOnlySpan<object?> arguments, Function? function = null)
    {
        const int few = 8;
        var packer = new Packer();
        try
        {
            Slot* room = stackalloc Slot[few];
            Slot* slots = arguments.Length <= few ? room : packer.Allocate<Slot>(arguments.Length);
            for (int index = 0; index < arguments.Length; index++) slots[index] = packer.Pack(arguments[index]);
            Slot result, callee = function?.Slot ?? default;
            byte succeeded = function is null
                ? api->Call(caller, id, slots, arguments.Length, &result)
                : api->Invoke(caller, &callee, slots, arguments.Length, &result);
            Value value = Unpacker.Read(&result);
            return succeeded != 0 ? value : throw new EngineException(value);
        }
        finally
        {
            packer.Dispose();
        }
    }

    public ulong Keep(Callback callback)
    {
        Callbacks.Add(++lastToken, callback);
        return lastToken;
    }

    /// <summary>From any thread.</summary>
    public void ReleaseLater(Slot held) => posted.Enqueue(() => Release(held));

    public override void Post(SendOrPostCallback work, object? state) => posted.Enqueue(() => work(state));

    void Release(Slot held) => api->Release(caller, &held);

    void RunMain()
    {
        MethodInfo main = statics.LoadFromAssemblyPath($"{built}/Script.dll").EntryPoint
            ?? throw new EngineException("a script needs top-level statements, or a Main");
        // The entry point of an async Main would block until the task ends, which only later frames can bring about.
        main = main.DeclaringType!.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic)
            .FirstOrDefault(method => method.Name is "Main" or "<Main>$"
                && method.ReturnType.IsAssignableTo(typeof(Task))) ?? main;
        object?[] arguments = main.GetParameters().Length == 0 ? [] : [Array.Empty<string>()];
        if (main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null) is Task task) Tasks.Watch(task);
    }

    void Enter<T>(T state, Action<Script, T> work)
    {
        (Script? outer, SynchronizationContext? outerContext) = (running, Current);
        SetSynchronizationContext(running = this);
        try
        {
            work(this, state);
            // Only those that are there now, so that a loop around Task.Yield takes a turn at a time.
            for (int left = posted.IsEmpty ? 0 : posted.Count; left > 0 && posted.TryDequeue(out Action? next); left--) next();
        }
        catch (Exception exception)
        {
            Fail(exception);
        }
        running = outer;
        SetSynchronizationContext(outerContext);
    }

    void Fail(Exception exception)
    {
        while (exception is TypeInitializationException or AggregateException && exception.InnerException is { } inner)
            exception = inner;
        (string Path, int Line)[] places = Places.Of(exception, statics, built);
        (string file, int line) = places.FirstOrDefault(("", 0));
        var callers = places.Skip(1).Select(place => $"    called from {place.Path}:{place.Line}\n");
        fixed (byte* message = Terminated(MessageOf(exception)))
        fixed (byte* path = Terminated(file))
        fixed (byte* stack = Terminated(string.Concat(callers)))
        {
            var fault = new Fault { Message = message, Path = path, Line = line, Stack = stack };
            api->Fail(caller, &fault);
        }
    }

    static byte[] Terminated(string text) => Encoding.UTF8.GetBytes(text + '\0');

    static string MessageOf(Exception exception)
    {
        try
        {
            return exception is EngineException ? exception.Message : $"{exception.GetType().Name}: {exception.Message}";
        }
        catch (Exception)
        {
            return exception.GetType().Name;
        }
    }

    /// <summary>Holds a copy of the script's assembly, and shares this one.</summary>
    sealed class Statics() : AssemblyLoadContext(isCollectible: true)
    {
        protected override Assembly? Load(AssemblyName name) => name.Name == "Osier" ? typeof(Script).Assembly : null;
    }
}

static class Tasks
{
    /// <summary>So that its exception is the script's fault, where nobody else would see it.</summary>
    public static async void Watch(Task task) => await task;
}
