import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the plug-in calls. An exception that left one of these would end the process. */
final class OsierEntries {
    private static final Map<Long, OsierScript> scripts = new ConcurrentHashMap<>();
    private static final AtomicLong lastHandle = new AtomicLong();

    static void fill(long entries) throws ReflectiveOperationException {
        long[] pointers = {
            pointerTo("load", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG)),
            pointerTo("unload", FunctionDescriptor.ofVoid(JAVA_LONG)),
            pointerTo("run", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_INT, JAVA_DOUBLE)),
            pointerTo("call", FunctionDescriptor.of(JAVA_BOOLEAN, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG)),
            pointerTo("invoke", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG)),
            pointerTo("drop", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG)),
        };
        for (int index = 0; index < pointers.length; index++)
            OsierAbi.MEMORY.set(JAVA_LONG, entries + index * Long.BYTES, pointers[index]);
    }

    private static long pointerTo(String name, FunctionDescriptor signature) throws ReflectiveOperationException {
        MethodHandle method = MethodHandles.lookup().findStatic(OsierEntries.class, name, signature.toMethodType());
        return Linker.nativeLinker().upcallStub(method, signature, Arena.global()).address();
    }

    private static int load(long api, long built, long caller, long handleAddress) {
        var script = new OsierScript(new OsierAbi(api, caller), OsierAbi.MEMORY.getString(built));
        long handle = lastHandle.incrementAndGet();
        scripts.put(handle, script);
        OsierAbi.MEMORY.set(JAVA_LONG, handleAddress, handle);
        return script.load();
    }

    private static void unload(long handle) {
        scripts.remove(handle);
    }

    private static void run(long handle, int hook, double dt) {
        scripts.get(handle).run(hook, dt);
    }

    private static boolean call(long handle, long name, long arguments, long count, long result) {
        OsierScript script = scripts.get(handle);
        Rustic.Callback function = script.exposed.get(OsierAbi.MEMORY.getString(name));
        if (function != null) script.answer(function, arguments, (int) count, result);
        return function != null;
    }

    private static void invoke(long handle, long token, long arguments, long count, long result) {
        OsierScript script = scripts.get(handle);
        script.answer(script.callbacks.get(token), arguments, (int) count, result);
    }

    private static void drop(long handle, long tokens, long count) {
        for (long index = 0; index < count; index++)
            scripts.get(handle).callbacks.remove(OsierAbi.MEMORY.get(JAVA_LONG, tokens + index * Long.BYTES));
    }
}
