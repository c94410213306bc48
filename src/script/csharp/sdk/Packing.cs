// Values on their way to the engine and back.
#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Unicode;
using System.Threading.Tasks;

namespace OsierHost;

/// <summary>Any function of a script, as the engine calls it.</summary>
delegate object? Callback(Value[] arguments);

/// <summary>What the engine takes as a map.</summary>
interface IRecord
{
    Members Members { get; }
}

/// <summary>Those that are null are left out.</summary>
sealed class Members(params (string Name, object? Value)[] all)
{
    public object?[] InTurn() =>
        [.. all.Where(member => member.Value is not null).SelectMany(member => new[] { member.Name, member.Value })];
}

/// <summary>Owns what its slots point to.</summary>
unsafe struct Packer : IDisposable
{
    const int Deepest = 128;
    List<nint>? blocks;

    public T* Allocate<T>(int count) where T : unmanaged
    {
        void* block = NativeMemory.Alloc((nuint)count, (nuint)sizeof(T));
        (blocks ??= []).Add((nint)block);
        return (T*)block;
    }

    public void Dispose()
    {
        foreach (nint block in CollectionsMarshal.AsSpan(blocks)) NativeMemory.Free((void*)block);
        blocks = null;
    }

    public Slot Pack(object? value, int depth = 0) => value switch
    {
        null => default,
        double number => new() { Kind = Kind.Number, Number = number },
        Node { Path: null } node => new() { Kind = Kind.Node, Id = node.Id },
        _ => PackRarer(value, depth),
    };

    Slot PackRarer(object value, int depth) => value switch
    {
        bool flag => new() { Kind = Kind.Boolean, Boolean = flag ? (byte)1 : (byte)0 },
        string text => Bytes(Encoding.UTF8.GetBytes(text)),
        Value wrapped => Pack(wrapped.Content, depth),
        Vector vector => Numbers(vector.Length == 2 ? Kind.Vector2 : Kind.Vector3, [vector.x, vector.y, vector.z]),
        Quaternion turn => Numbers(Kind.Quaternion, [turn.x, turn.y, turn.z, turn.w]),
        Color color => Numbers(Kind.Color, [color.r, color.g, color.b, color.a]),
        double[] { Length: 2 or 3 } parts => Numbers(parts.Length == 2 ? Kind.Vector2 : Kind.Vector3, parts),
        Node node => Pack(node.Path),
        EngineObject held => held.Slot,
        CanonicalPath or char or Enum => Pack(value.ToString()),
        int or long or float or uint or ulong or short or ushort or byte or sbyte or decimal => Pack(Convert.ToDouble(value)),
        byte[] bytes => Bytes(bytes),
        Delegate function => new() { Kind = Kind.Callback, Id = Script.Running.Keep(Functions.CallbackOf(function)) },
        IRecord record => Pack(record.Members, depth),
        Members members => Items(Kind.Map, members.InTurn(), depth),
        IDictionary map =>
            Items(Kind.Map, [.. map.Keys.Cast<object>().SelectMany(key => new[] { key, map[key] })], depth),
        IEnumerable items => Items(Kind.List, [.. items], depth),
        ITuple tuple => Items(Kind.List, [.. Enumerable.Range(0, tuple.Length).Select(index => tuple[index])], depth),
        _ when value.GetType().IsDefined(typeof(CompilerGeneratedAttribute)) => Pack(MembersOf(value), depth),
        _ => throw new EngineException($"a {value.GetType().Name} cannot be passed to the engine"),
    };

    /// <summary>Of an anonymous object.</summary>
    static Members MembersOf(object value) =>
        new([.. value.GetType().GetProperties().Select(property => (property.Name, property.GetValue(value)))]);

    static Slot Numbers(Kind kind, ReadOnlySpan<double> parts)
    {
        var slot = new Slot { Kind = kind };
        parts.CopyTo(new Span<double>(slot.Parts, 4));
        return slot;
    }

    Slot Bytes(byte[] bytes)
    {
        byte* copy = Allocate<byte>(bytes.Length);
        bytes.CopyTo(new Span<byte>(copy, bytes.Length));
        return new() { Kind = Kind.String, Size = bytes.Length, Text = copy };
    }

    Slot Items(Kind kind, object?[] items, int depth)
    {
        if (depth >= Deepest) throw new EngineException($"the value holds itself, or nests over {Deepest} deep");
        Slot* slots = Allocate<Slot>(items.Length);
        for (int index = 0; index < items.Length; index++) slots[index] = Pack(items[index], depth + 1);
        return new() { Kind = kind, Size = kind == Kind.Map ? items.Length / 2 : items.Length, Items = slots };
    }
}

static unsafe partial class Unpacker
{
    public static Value Read(Slot* slot) => new(slot->Kind switch
    {
        Kind.Boolean => slot->Boolean != 0,
        Kind.Number => slot->Number,
        Kind.String => TextOrBytes(new ReadOnlySpan<byte>(slot->Text, slot->Size)),
        Kind.Vector2 => new Vector(slot->Parts[0], slot->Parts[1]),
        Kind.Vector3 => new Vector(slot->Parts[0], slot->Parts[1], slot->Parts[2]),
        Kind.Vector4 => new ReadOnlySpan<double>(slot->Parts, 4).ToArray(),
        Kind.Quaternion => new Quaternion(slot->Parts[0], slot->Parts[1], slot->Parts[2], slot->Parts[3]),
        Kind.Color => new Color(slot->Parts[0], slot->Parts[1], slot->Parts[2], slot->Parts[3]),
        Kind.Node => new Node(slot->Id),
        Kind.List => ReadAll(slot->Items, slot->Size),
        Kind.Map => ReadMap(slot),
        Kind.Object => ObjectOf(slot->Size).Holding(*slot),
        Kind.Function => new Function().Holding(*slot),
        _ => null,
    });

    public static Value[] ReadAll(Slot* slots, int count)
    {
        Value[] values = count == 0 ? [] : new Value[count];
        for (int index = 0; index < count; index++) values[index] = Read(slots + index);
        return values;
    }

    /// <summary>An empty one, of the class that is that module.</summary>
    private static partial EngineObject ObjectOf(int module);

    static object TextOrBytes(ReadOnlySpan<byte> bytes) =>
        Utf8.IsValid(bytes) ? Encoding.UTF8.GetString(bytes) : bytes.ToArray();

    static Dictionary<object, Value> ReadMap(Slot* slot)
    {
        var map = new Dictionary<object, Value>(slot->Size);
        for (int pair = 0; pair < slot->Size; pair++)
            map[Read(slot->Items + 2 * pair).Content!] = Read(slot->Items + 2 * pair + 1);
        return map;
    }
}

static class Functions
{
    /// <summary>`function` is the script's, and `run` passes it the arguments.</summary>
    public static Callback? Calling(Delegate? function, Action<Value[]> run) => function is null ? null : arguments =>
    {
        run(arguments);
        return null;
    };

    /// <summary>Its arguments are converted to the types of its parameters.</summary>
    public static Callback CallbackOf(Delegate function)
    {
        if (function is Callback callback) return callback;
        MethodInfo invoke = function.GetType().GetMethod("Invoke")!;
        ParameterInfo[] parameters = invoke.GetParameters();
        return arguments =>
        {
            object?[] converted = [.. parameters.Select((own, index) => arguments.ElementAtOrDefault(index).To(own.ParameterType))];
            object? result = invoke.Invoke(function, BindingFlags.DoNotWrapExceptions, null, converted, null);
            if (result is not Task task) return result;
            Tasks.Watch(task);
            return null;
        };
    }
}
