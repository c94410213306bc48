#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text;

/// <summary>Whatever the engine gave. It converts to the type that it holds, and throws for any other.</summary>
/// <param name="Content">Null, or a bool, double, string, Vector, Quaternion, Color, Node, engine object, Value[] or
/// Dictionary&lt;object, Value&gt;. Text that is not UTF-8 is a byte[].</param>
public readonly record struct Value(object? Content)
{
    public bool IsNull => Content is null;

    /// <summary>A member of a map, which is null if there is none.</summary>
    public Value this[string key] =>
        Content is Value[] { Length: 0 } ? default : As<Dictionary<object, Value>>().GetValueOrDefault(key);

    /// <summary>An item of a list, or a part of a vector, from 0.</summary>
    public Value this[int index] =>
        Content is Dictionary<object, Value> map ? map.GetValueOrDefault((double)index) : Items[index];

    /// <summary>Those of a list, or the parts of a vector.</summary>
    public Value[] Items => Content switch
    {
        IEnumerable<double> parts => [.. parts.Select(part => new Value(part))],
        Dictionary<object, Value> { Count: 0 } => [],
        _ => As<Value[]>(),
    };

    /// <summary>Those of a map. Number keys become text.</summary>
    public Dictionary<string, Value> Members =>
        Content is Value[] { Length: 0 } ? [] : As<Dictionary<object, Value>>().ToDictionary(pair => Show(pair.Key), pair => pair.Value);

    /// <summary>Its content, such as an Operation or a Function.</summary>
    public T As<T>() => Content is T wanted ? wanted : throw Mismatch(typeof(T));

    public override string ToString() => Show(Content);

    public static implicit operator bool(Value value) => value.As<bool>();
    public static implicit operator double(Value value) => value.As<double>();
    public static explicit operator float(Value value) => (float)value.As<double>();
    public static explicit operator long(Value value) => (long)value.As<double>();
    public static explicit operator int(Value value) => (int)value.As<double>();
    public static implicit operator string(Value value) =>
        value.Content is byte[] bytes ? Encoding.UTF8.GetString(bytes) : value.As<string>();
    public static implicit operator byte[](Value value) =>
        value.Content as byte[] ?? Encoding.UTF8.GetBytes(value.As<string>());
    public static implicit operator double[](Value value) => [.. value.Items.Select(item => item.As<double>())];
    public static implicit operator Vector(Value value) =>
        value.Content is Vector vector ? vector : Vector.Of((double[])value);
    public static implicit operator Quaternion(Value value) =>
        value.Content is Quaternion turn ? turn : Quaternion.Of((double[])value);
    public static implicit operator Color(Value value) =>
        value.Content is Color color ? color : Color.Of((double[])value);
    public static implicit operator Node(Value value) => value.Content is string path ? path : value.As<Node>();

    public static implicit operator Value(bool content) => new(content);
    public static implicit operator Value(double content) => new(content);
    public static implicit operator Value(string? content) => new(content);
    public static implicit operator Value(double[]? content) => new(content);
    public static implicit operator Value(Vector content) => new(content);
    public static implicit operator Value(Quaternion content) => new(content);
    public static implicit operator Value(Color content) => new(content);
    public static implicit operator Value(Node? content) => new(content);

    internal T? OrNull<T>(Func<Value, T> read) => IsNull ? default : read(this);
    internal T[] Each<T>(Func<Value, T> read) => [.. Items.Select(read)];
    internal Dictionary<string, T> EachMember<T>(Func<Value, T> read) =>
        Members.ToDictionary(pair => pair.Key, pair => read(pair.Value));

    /// <summary>Of a function's results: null for none, the one alone, or the list of several.</summary>
    internal Value Results() => Content is Value[] { Length: < 2 } results ? results.FirstOrDefault() : this;

    internal object? To(Type type)
    {
        Type plain = Nullable.GetUnderlyingType(type) ?? type;
        if (plain == typeof(Value)) return this;
        if (IsNull) return plain == type && type.IsValueType ? throw Mismatch(type) : null;
        if (plain.IsInstanceOfType(Content)) return Content;
        if (Content is double && (plain.IsPrimitive || plain == typeof(decimal))) return Convert.ChangeType(Content, plain);
        if (plain == typeof(Vector)) return (Vector)this;
        if (plain == typeof(Quaternion)) return (Quaternion)this;
        if (plain == typeof(Color)) return (Color)this;
        if (plain == typeof(Node)) return (Node)this;
        if (plain == typeof(byte[])) return (byte[])this;
        if (!plain.IsArray) throw Mismatch(type);
        Value[] items = Items;
        var array = Array.CreateInstanceFromArrayType(plain, items.Length);
        for (int index = 0; index < items.Length; index++) array.SetValue(items[index].To(plain.GetElementType()!), index);
        return array;
    }

    /// <summary>As print shows it.</summary>
    internal static string Show(object? value, int depth = 0) => value switch
    {
        null => "null",
        bool flag => flag ? "true" : "false",
        Value wrapped => Show(wrapped.Content, depth),
        ICollection when depth > 3 => "...",
        IDictionary map =>
            $"{{{string.Join(", ", map.Keys.Cast<object>().Select(key => $"{key}: {Show(map[key], depth + 1)}"))}}}",
        ICollection items => $"[{string.Join(", ", items.Cast<object?>().Select(item => Show(item, depth + 1)))}]",
        _ => value.ToString() ?? "",
    };

    internal static object?[] ShowEach(ReadOnlySpan<object?> values) =>
        Array.ConvertAll(values.ToArray(), object? (value) => Show(value));

    InvalidCastException Mismatch(Type wanted) =>
        new($"expected {(wanted.IsGenericType ? "a map" : wanted == typeof(Value[]) ? "a list" : "a " + wanted.Name)}, found {this}");
}
