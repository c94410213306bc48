import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads what the engine gives, and converts that to the types that the API declares. Null stays null. */
final class OsierUnpacker {
    static Object read(long slot) {
        int kind = OsierAbi.MEMORY.get(JAVA_INT, slot);
        if (kind == OsierAbi.NIL) return null;
        return kind == OsierAbi.NUMBER ? OsierAbi.MEMORY.get(JAVA_DOUBLE, slot + OsierAbi.CONTENT) : readRarer(slot, kind);
    }

    static Object[] readAll(long slots, int count) {
        var values = new Object[count];
        for (int index = 0; index < count; index++) values[index] = read(slots + index * OsierAbi.SLOT);
        return values;
    }

    static Double number(Object value) {
        return value == null ? null : ((Number) value).doubleValue();
    }

    static Long integer(Object value) {
        return value == null ? null : ((Number) value).longValue();
    }

    static String text(Object value) {
        return value instanceof byte[] bytes ? new String(bytes, UTF_8) : (String) value;
    }

    static byte[] bytes(Object value) {
        return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    }

    static double[] numbers(Object value) {
        return value instanceof List<?> list ? list.stream().mapToDouble(OsierUnpacker::number).toArray() : (double[]) value;
    }

    static <T> List<T> list(Object value, Function<Object, T> convert) {
        if (value == null) return null;
        var converted = new ArrayList<T>();
        for (Object item : value instanceof List<?> list ? list.toArray() : OsierPacker.itemsOf(value))
            converted.add(convert.apply(item));
        return converted;
    }

    static <T> Map<String, T> map(Object value, Function<Object, T> convert) {
        if (value == null) return null;
        var converted = new LinkedHashMap<String, T>();
        if (!List.of().equals(value))
            ((Map<?, ?>) value).forEach((key, item) -> converted.put(OsierPacker.show(key), convert.apply(item)));
        return converted;
    }

    static <T extends Rustic.Fields> T record(Object value, Supplier<T> make) {
        if (value == null) return null;
        T record = make.get();
        record.putAll(map(value, item -> item));
        return record;
    }

    /** Of a function's results: null for none, the one alone, or the list of several. */
    static Object results(Object value) {
        return value instanceof List<?> list && list.size() < 2 ? argument(list.toArray(), 0) : value;
    }

    static Object argument(Object[] all, int index) {
        return index < all.length ? all[index] : null;
    }

    private static Object readRarer(long slot, int kind) {
        int size = OsierAbi.MEMORY.get(JAVA_INT, slot + OsierAbi.SIZE);
        long content = OsierAbi.MEMORY.get(JAVA_LONG, slot + OsierAbi.CONTENT);
        return switch (kind) {
            case OsierAbi.BOOLEAN -> OsierAbi.MEMORY.get(JAVA_BOOLEAN, slot + OsierAbi.CONTENT);
            case OsierAbi.STRING -> textOrBytes(OsierAbi.MEMORY.asSlice(content, size).toArray(JAVA_BYTE));
            case OsierAbi.VECTOR2, OsierAbi.VECTOR3, OsierAbi.VECTOR4, OsierAbi.QUATERNION, OsierAbi.COLOR ->
                OsierAbi.MEMORY.asSlice(slot + OsierAbi.CONTENT, size * Double.BYTES).toArray(JAVA_DOUBLE);
            case OsierAbi.NODE -> new Rustic.Node().standFor(kind, 0, content, false);
            case OsierAbi.LIST -> new ArrayList<>(Arrays.asList(readAll(content, size)));
            case OsierAbi.MAP -> mapOf(readAll(content, 2 * size));
            default -> {
                Rustic.EngineObject object = kind == OsierAbi.FUNCTION ? new Rustic.ScriptFunction() : Rustic.objectOf(size);
                object.standFor(kind, size, content, OsierAbi.MEMORY.get(JAVA_LONG, slot + OsierAbi.IS_HELD) != 0);
                if (object.isHeld) OsierScript.running().releaseWhenUnreachable(object);
                yield object;
            }
        };
    }

    private static Object textOrBytes(byte[] bytes) {
        var text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes) ? text : bytes;
    }

    /** From keys and values in turn. */
    static Map<Object, Object> mapOf(Object... inTurn) {
        var map = new LinkedHashMap<Object, Object>();
        for (int index = 0; index < inTurn.length; index += 2) map.put(inTurn[index], inTurn[index + 1]);
        return map;
    }
}
