// Vectors, rotations and colours. Each converts to and from a double[].
#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

/// <summary>A Vector, Quaternion or Color.</summary>
public interface INumbers : IEnumerable<double>
{
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

[CollectionBuilder(typeof(Vector), nameof(Of))]
public readonly partial record struct Vector(double x, double y, double z) : INumbers
{
    readonly bool isFlat;

    /// <summary>In the 2D world.</summary>
    public Vector(double x, double y) : this(x, y, 0) => isFlat = true;

    /// <summary>How many numbers it has: 2 or 3. For how long it is, see length().</summary>
    public int Length => isFlat ? 2 : 3;
    public double this[int index] => ((double[])this)[index];

    public static Vector Of(ReadOnlySpan<double> parts) => parts switch
    {
        [var x, var y] => new(x, y),
        [var x, var y, var z] => new(x, y, z),
        _ => throw new ArgumentException($"a vector has two or three numbers, not {parts.Length}"),
    };

    public static implicit operator Vector(double[] parts) => Of(parts);
    public static implicit operator double[](Vector v) => v.isFlat ? [v.x, v.y] : [v.x, v.y, v.z];

    public static Vector operator +(Vector a, Vector b) =>
        a.isFlat && b.isFlat ? new(a.x + b.x, a.y + b.y) : new(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector operator -(Vector a, Vector b) => a + -b;
    public static Vector operator -(Vector v) => v * -1;
    public static Vector operator *(Vector v, double by) =>
        v with { x = v.x * by, y = v.y * by, z = v.isFlat ? 0 : v.z * by };
    public static Vector operator *(double by, Vector v) => v * by;
    public static Vector operator /(Vector v, double by) =>
        v with { x = v.x / by, y = v.y / by, z = v.isFlat ? 0 : v.z / by };

    public IEnumerator<double> GetEnumerator() => ((IEnumerable<double>)(double[])this).GetEnumerator();
    public override string ToString() => $"({string.Join(", ", (double[])this)})";
}

[CollectionBuilder(typeof(Quaternion), nameof(Of))]
public readonly partial record struct Quaternion(double x, double y, double z, double w) : INumbers
{
    public double this[int index] => ((double[])this)[index];

    public static Quaternion Of(ReadOnlySpan<double> parts) => parts is [var x, var y, var z, var w]
        ? new(x, y, z, w)
        : throw new ArgumentException($"a quaternion has four numbers, not {parts.Length}");

    public static implicit operator Quaternion(double[] parts) => Of(parts);
    public static implicit operator double[](Quaternion q) => [q.x, q.y, q.z, q.w];

    public static Quaternion operator *(Quaternion a, Quaternion b) => a.multiply(b);
    public static Vector operator *(Quaternion q, Vector v) => q.rotate(v);

    public IEnumerator<double> GetEnumerator() => ((IEnumerable<double>)(double[])this).GetEnumerator();
    public override string ToString() => $"({x}, {y}, {z}, {w})";
}

[CollectionBuilder(typeof(Color), nameof(Of))]
public readonly partial record struct Color(double r, double g, double b, double a = 1) : INumbers
{
    public double this[int index] => ((double[])this)[index];

    public static Color Of(ReadOnlySpan<double> parts) => parts switch
    {
        [var r, var g, var b] => new(r, g, b),
        [var r, var g, var b, var a] => new(r, g, b, a),
        _ => throw new ArgumentException($"a colour has three or four numbers, not {parts.Length}"),
    };

    public static implicit operator Color(double[] parts) => Of(parts);
    public static implicit operator double[](Color c) => [c.r, c.g, c.b, c.a];

    public IEnumerator<double> GetEnumerator() => ((IEnumerable<double>)(double[])this).GetEnumerator();
    public override string ToString() => $"({r}, {g}, {b}, {a})";
}
