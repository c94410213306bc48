// What stands for something in the engine. Api.cs has their methods.
#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using OsierHost;

/// <summary>A call that the engine has refused.</summary>
public sealed class EngineException(string message) : Exception(message);

/// <summary>An operation, a voice or the like. Two are equal if they stand for the same.</summary>
public abstract class EngineObject
{
    internal Slot Slot;
    Hold? hold;

    private protected EngineObject() { }

    public override bool Equals(object? other) =>
        other is EngineObject same && (same.Slot.Size, same.Slot.Id) == (Slot.Size, Slot.Id);
    public override int GetHashCode() => Slot.Id.GetHashCode();
    public static bool operator ==(EngineObject? a, EngineObject? b) => Equals(a, b);
    public static bool operator !=(EngineObject? a, EngineObject? b) => !Equals(a, b);

    internal EngineObject Holding(Slot slot)
    {
        Slot = slot;
        if (slot.IsHeld != 0) hold = new(Script.Running, slot);
        return this;
    }

    sealed class Hold(Script script, Slot slot)
    {
        ~Hold() => script.ReleaseLater(slot);
    }
}

/// <summary>Of a class with no methods.</summary>
sealed class Opaque : EngineObject;

/// <summary>A function of another script.</summary>
public sealed class Function : EngineObject
{
    internal Function() { }

    /// <summary>Runs it now, and returns its result.</summary>
    public Value invoke(params ReadOnlySpan<object?> arguments) => Script.Running.Call(0, arguments, this);
}

public partial class Operation
{
    /// <summary>Awaiting it gives its status when it ends, however it does.</summary>
    public TaskAwaiter<string> GetAwaiter()
    {
        var ended = new TaskCompletionSource<string>();
        onEnded(status => ended.SetResult(status));
        return ended.Task.GetAwaiter();
    }
}

public sealed partial class Node
{
    internal readonly ulong Id;
    internal readonly string? Path;

    internal Node(ulong id) => Id = id;
    Node(string path) => Path = path;

    /// <summary>An entity id, a path or a name, which is looked up at each use.</summary>
    [return: System.Diagnostics.CodeAnalysis.NotNullIfNotNull(nameof(path))]
    public static implicit operator Node?(string? path) => path is null ? null : new(path);
    public static implicit operator Node(ScenePath path) => new(path.ToString());

    public override bool Equals(object? other) =>
        other is Node same && (Path is null && same.Path is null ? Id == same.Id : id == same.id);
    public override int GetHashCode() => (Path is null ? Id : Scene.find(Path)?.Id ?? 0).GetHashCode();
    public static bool operator ==(Node? a, Node? b) => Equals(a, b);
    public static bool operator !=(Node? a, Node? b) => !Equals(a, b);
    public override string ToString() => Path ?? (isValid() ? $"{name} ({type()})" : "(a destroyed node)");
}

/// <summary>A path that is looked up at each call.</summary>
public abstract class CanonicalPath
{
    readonly string text;

    private protected CanonicalPath(string text) => this.text = text;
    private protected string With(string name) => text.EndsWith('/') ? text + name : $"{text}/{name}";
    public override string ToString() => text;
}

/// <summary>A node: game.scene["Level"]["Hall"]["Lamp"].</summary>
public sealed partial class ScenePath : CanonicalPath
{
    internal ScenePath(string text) : base(text) { }
    public ScenePath this[string name] => new(With(name));
}

/// <summary>A file: game.rustic.files["sfx"]["bell.ogg"].</summary>
public sealed partial class FilePath : CanonicalPath
{
    internal FilePath(string text) : base(text) { }
    public FilePath this[string name] => new(With(name));
    public static implicit operator string(FilePath path) => path.ToString();
}

/// <summary>The engine: game.rustic.</summary>
public sealed partial class EnginePath
{
    internal EnginePath() { }
    public FilePath files { get; } = new("res://");
}

/// <summary>Where canonical paths begin.</summary>
public sealed class GamePaths
{
    internal GamePaths() { }
    public ScenePath scene { get; } = new("scene://");
    public EnginePath rustic { get; } = new();
    public EnginePath osier => rustic;
}
