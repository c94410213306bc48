// What the plug-in calls.
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace OsierHost;

[StructLayout(LayoutKind.Sequential)]
unsafe struct Entries
{
    delegate* unmanaged<CallTable*, nint, nint, nint*, uint> load;
    delegate* unmanaged<nint, void> unload;
    delegate* unmanaged<nint, int, double, void> run;
    delegate* unmanaged<nint, nint, Slot*, nint, Slot*, byte> call;
    delegate* unmanaged<nint, ulong, Slot*, nint, Slot*, void> invoke;
    delegate* unmanaged<nint, ulong*, nint, void> drop;

    [UnmanagedCallersOnly]
    public static void Fill(Entries* entries) =>
        *entries = new() { load = &Load, unload = &Unload, run = &Run, call = &Call, invoke = &Invoke, drop = &Drop };

    static Script ScriptOf(nint handle) => (Script)GCHandle.FromIntPtr(handle).Target!;

    [UnmanagedCallersOnly]
    static uint Load(CallTable* api, nint built, nint caller, nint* handle)
    {
        var script = new Script(api, caller);
        *handle = GCHandle.ToIntPtr(GCHandle.Alloc(script));
        return script.Load(Marshal.PtrToStringUTF8(built)!);
    }

    [UnmanagedCallersOnly]
    static void Unload(nint handle)
    {
        ScriptOf(handle).Unload();
        GCHandle.FromIntPtr(handle).Free();
    }

    [UnmanagedCallersOnly]
    static void Run(nint handle, int hook, double dt) => ScriptOf(handle).Run(hook, dt);

    [UnmanagedCallersOnly]
    static byte Call(nint handle, nint name, Slot* arguments, nint count, Slot* result)
    {
        Script script = ScriptOf(handle);
        if (!script.Exposed.TryGetValue(Marshal.PtrToStringUTF8(name)!, out Callback? function)) return 0;
        script.Answer(function, arguments, (int)count, result);
        return 1;
    }

    [UnmanagedCallersOnly]
    static void Invoke(nint handle, ulong token, Slot* arguments, nint count, Slot* result)
    {
        Script script = ScriptOf(handle);
        script.Answer(script.Callbacks[token], arguments, (int)count, result);
    }

    [UnmanagedCallersOnly]
    static void Drop(nint handle, ulong* tokens, nint count)
    {
        foreach (ulong token in new Span<ulong>(tokens, (int)count)) ScriptOf(handle).Callbacks.Remove(token);
    }
}
