import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** The layouts and calls of osier.h. Every pointer is a long. */
final class OsierAbi {
    /** All of it, by address. */
    static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    static final int NIL = 0, BOOLEAN = 1, NUMBER = 2, STRING = 3, VECTOR2 = 4, VECTOR3 = 5, VECTOR4 = 6,
        QUATERNION = 7, COLOR = 8, NODE = 9, LIST = 10, MAP = 11, OBJECT = 12, FUNCTION = 13, CALLBACK = 14;

    /** The size of an OsierValue, and the places of its members after its kind. */
    static final long SLOT = 40, SIZE = 4, CONTENT = 8, IS_HELD = 16;

    private static final long API_CALL = 24, API_INVOKE = 40, API_RELEASE = 48, API_FAIL = 56;
    private static final long FAULT = 32, FAULT_PATH = 8, FAULT_LINE = 16, FAULT_STACK = 24;

    // For `invoke` too: in a register, an id passes as a pointer does.
    private static final MethodHandle CALL = Linker.nativeLinker()
        .downcallHandle(FunctionDescriptor.of(JAVA_BOOLEAN, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));
    private static final MethodHandle TELL =
        Linker.nativeLinker().downcallHandle(FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG));

    private final long caller;
    private final MemorySegment call, invoke, release, fail;

    OsierAbi(long api, long caller) {
        this.caller = caller;
        call = pointerAt(api + API_CALL);
        invoke = pointerAt(api + API_INVOKE);
        release = pointerAt(api + API_RELEASE);
        fail = pointerAt(api + API_FAIL);
    }

    boolean call(int id, long arguments, int count, long result) {
        return call(call, id, arguments, count, result);
    }

    boolean invoke(long function, long arguments, int count, long result) {
        return call(invoke, function, arguments, count, result);
    }

    void release(long slot) {
        tell(release, slot);
    }

    void fail(String message, String path, int line, String stack) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment fault = arena.allocate(FAULT, Long.BYTES);
            fault.set(JAVA_LONG, 0, arena.allocateFrom(message).address());
            fault.set(JAVA_LONG, FAULT_PATH, arena.allocateFrom(path).address());
            fault.set(JAVA_INT, FAULT_LINE, line);
            fault.set(JAVA_LONG, FAULT_STACK, arena.allocateFrom(stack).address());
            tell(fail, fault.address());
        }
    }

    private static MemorySegment pointerAt(long address) {
        return MemorySegment.ofAddress(MEMORY.get(JAVA_LONG, address));
    }

    private boolean call(MemorySegment function, long callee, long arguments, long count, long result) {
        try {
            return (boolean) CALL.invokeExact(function, caller, callee, arguments, count, result);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    private void tell(MemorySegment function, long what) {
        try {
            TELL.invokeExact(function, caller, what);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    /** C throws nothing, so it can only be the JVM's own, such as a StackOverflowError. */
    private static Error unchecked(Throwable thrown) {
        return thrown instanceof Error error ? error : new InternalError(thrown);
    }
}
