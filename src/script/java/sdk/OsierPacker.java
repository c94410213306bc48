import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes values for the engine, and owns what they point to. */
final class OsierPacker implements AutoCloseable {
    private static final int DEEPEST = 128;

    private final OsierScript script;
    private final Supplier<Arena> makeArena;
    private Arena arena;
    private int depth;

    OsierPacker(OsierScript script, Supplier<Arena> makeArena) {
        this.script = script;
        this.makeArena = makeArena;
    }

    /** {@code function} is the script's, and {@code run} passes it the arguments. */
    static Rustic.Callback calling(Object function, Consumer<Object[]> run) {
        return function == null ? null : arguments -> {
            run.accept(arguments);
            return null;
        };
    }

    /** A lone null comes as no array at all. */
    static Object[] followedBy(Object[] first, Object[] rest) {
        return Stream.concat(Arrays.stream(first), Arrays.stream(rest == null ? new Object[1] : rest)).toArray();
    }

    static Object[] shown(Object[] values) {
        return Arrays.stream(values == null ? new Object[1] : values).map(OsierPacker::show).toArray();
    }

    /** As print shows it. */
    static String show(Object value) {
        if (value instanceof Double number && number == number.longValue()) return Long.toString(number.longValue());
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        return Arrays.stream(itemsOf(value)).map(OsierPacker::show).toList().toString();
    }

    /** Of any array. */
    static Object[] itemsOf(Object array) {
        if (array == null) return null;
        var items = new Object[Array.getLength(array)];
        Arrays.setAll(items, index -> Array.get(array, index));
        return items;
    }

    long allocate(int slots) {
        return arena().allocate(slots * OsierAbi.SLOT, Long.BYTES).address();
    }

    long slotOf(Object value) {
        long slot = allocate(1);
        pack(slot, value);
        return slot;
    }

    void pack(long slot, Object value) {
        if (value instanceof Number number) {
            OsierAbi.MEMORY.set(JAVA_INT, slot, OsierAbi.NUMBER);
            OsierAbi.MEMORY.set(JAVA_DOUBLE, slot + OsierAbi.CONTENT, number.doubleValue());
        } else if (value instanceof Rustic.EngineObject object) {
            put(slot, object.kind, object.module, object.number);
            OsierAbi.MEMORY.set(JAVA_LONG, slot + OsierAbi.IS_HELD, object.isHeld ? 1 : 0);
        } else if (value == null) {
            OsierAbi.MEMORY.set(JAVA_INT, slot, OsierAbi.NIL);
        } else {
            packRarer(slot, value);
        }
    }

    @Override
    public void close() {
        if (arena != null) arena.close();
    }

    private void packRarer(long slot, Object value) {
        if (value instanceof Boolean flag) {
            OsierAbi.MEMORY.set(JAVA_INT, slot, OsierAbi.BOOLEAN);
            OsierAbi.MEMORY.set(JAVA_BOOLEAN, slot + OsierAbi.CONTENT, flag);
        } else if (value instanceof CharSequence || value instanceof Rustic.CanonicalPath || value instanceof Enum) {
            packRarer(slot, value.toString().getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof byte[] bytes) {
            put(slot, OsierAbi.STRING, bytes.length, arena().allocateFrom(JAVA_BYTE, bytes).address());
        } else if (value instanceof double[] parts && (parts.length == 2 || parts.length == 3)) {
            OsierAbi.MEMORY.set(JAVA_INT, slot, parts.length == 2 ? OsierAbi.VECTOR2 : OsierAbi.VECTOR3);
            for (int index = 0; index < parts.length; index++)
                OsierAbi.MEMORY.set(JAVA_DOUBLE, slot + OsierAbi.CONTENT + index * Double.BYTES, parts[index]);
        } else if (value instanceof Rustic.Callback callback) {
            put(slot, OsierAbi.CALLBACK, 0, script.keep(callback));
        } else if (value instanceof Map<?, ?> map) {
            var inTurn = map.entrySet().stream().flatMap(pair -> Stream.of(pair.getKey(), pair.getValue()));
            packItems(slot, OsierAbi.MAP, inTurn.toArray());
        } else if (value instanceof Collection<?> items) {
            packItems(slot, OsierAbi.LIST, items.toArray());
        } else if (value.getClass().isArray()) {
            packItems(slot, OsierAbi.LIST, itemsOf(value));
        } else {
            throw new Rustic.EngineException("a " + value.getClass().getName() + " cannot be passed to the engine");
        }
    }

    private void packItems(long slot, int kind, Object[] items) {
        if (++depth > DEEPEST) throw new Rustic.EngineException("the value holds itself, or nests over " + DEEPEST + " deep");
        long slots = allocate(items.length);
        for (int index = 0; index < items.length; index++) pack(slots + index * OsierAbi.SLOT, items[index]);
        put(slot, kind, kind == OsierAbi.MAP ? items.length / 2 : items.length, slots);
        depth--;
    }

    private static void put(long slot, int kind, int size, long content) {
        OsierAbi.MEMORY.set(JAVA_INT, slot, kind);
        OsierAbi.MEMORY.set(JAVA_INT, slot + OsierAbi.SIZE, size);
        OsierAbi.MEMORY.set(JAVA_LONG, slot + OsierAbi.CONTENT, content);
    }

    private Arena arena() {
        if (arena == null) arena = makeArena.get();
        return arena;
    }
}
