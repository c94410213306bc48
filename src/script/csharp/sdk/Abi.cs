// The types of osier.h.
#nullable enable
using System.Runtime.InteropServices;

namespace OsierHost;

enum Kind : uint
{
    Nil, Boolean, Number, String, Vector2, Vector3, Vector4, Quaternion, Color, Node, List, Map, Object, Function, Callback,
}

/// <summary>An OsierValue.</summary>
[StructLayout(LayoutKind.Explicit, Size = 40)]
unsafe struct Slot
{
    [FieldOffset(0)] public Kind Kind;
    [FieldOffset(4)] public int Size;
    [FieldOffset(8)] public byte Boolean;
    [FieldOffset(8)] public double Number;
    [FieldOffset(8)] public byte* Text;
    [FieldOffset(8)] public fixed double Parts[4];
    [FieldOffset(8)] public Slot* Items;
    [FieldOffset(8)] public ulong Id;
    [FieldOffset(16)] public ulong IsHeld;
}

[StructLayout(LayoutKind.Sequential)]
unsafe struct Fault
{
    public byte* Message, Path;
    public int Line, Column;
    public byte* Stack;
}

[StructLayout(LayoutKind.Sequential)]
unsafe struct CallTable
{
    public uint Version;
    public nint Describe, Find;
    public delegate* unmanaged<nint, int, Slot*, nint, Slot*, byte> Call;
    public nint Route;
    public delegate* unmanaged<nint, Slot*, Slot*, nint, Slot*, byte> Invoke;
    public delegate* unmanaged<nint, Slot*, void> Release;
    public delegate* unmanaged<nint, Fault*, void> Fail;
}
