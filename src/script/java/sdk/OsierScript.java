import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One running copy of a script. */
final class OsierScript {
    static final List<String> HOOK_NAMES = List.of("on_create", "on_enable", "on_start", "fixed_update", "update",
        "late_update", "on_disable", "on_destroy", "on_stop");

    private static final ThreadLocal<OsierScript> running = new ThreadLocal<>();
    private static final String LOADER_NAME = "script";
    private static final int FEW_ARGUMENTS = 8, MOST_FRAMES = 12;

    final Map<String, Rustic.Callback> exposed = new HashMap<>();
    final Map<Long, Rustic.Callback> callbacks = new HashMap<>();

    private final OsierAbi abi;
    private final String built;
    private final Rustic.TimedHook[] hooks = new Rustic.TimedHook[HOOK_NAMES.size()];
    private final Queue<Rustic.EngineObject> unreachable = new ConcurrentLinkedQueue<>();
    /** Slots for a call's result and arguments, which spare most calls an allocation. */
    private final long room;
    private final Arena ownerOfRoom = Arena.ofAuto();
    private boolean isRoomTaken, isLoaded;
    private long lastToken;
    /** Keeps the last result alive while the engine reads it. */
    private OsierPacker returned;

    private interface Work {
        void run() throws Throwable;
    }

    /** Its thread is started by the first object that needs it. */
    private static final class Held {
        static final Cleaner CLEANER = Cleaner.create();
    }

    OsierScript(OsierAbi abi, String built) {
        this.abi = abi;
        this.built = built;
        room = ownerOfRoom.allocate((1 + FEW_ARGUMENTS) * OsierAbi.SLOT, Long.BYTES).address();
    }

    static OsierScript running() {
        OsierScript script = running.get();
        if (script != null) return script;
        throw new IllegalStateException(
            "the engine can be called only from a script's hooks and callbacks, and not from another thread");
    }

    /** Returns a bit for each hook that it has. */
    int load() {
        enter(this::runMain);
        isLoaded = true;
        int found = 0;
        for (int hook = 0; hook < hooks.length; hook++) found |= hooks[hook] == null ? 0 : 1 << hook;
        return found;
    }

    void addHook(String name, Rustic.TimedHook function) {
        if (isLoaded) throw new IllegalStateException("run can be called only while the script is being loaded");
        int hook = HOOK_NAMES.indexOf(name);
        Rustic.TimedHook earlier = hooks[hook];
        hooks[hook] = earlier == null ? function : dt -> {
            earlier.run(dt);
            function.run(dt);
        };
    }

    void run(int hook, double dt) {
        enter(() -> hooks[hook].run(dt));
    }

    /** Runs one of its functions for the engine. {@code result} may be 0. */
    void answer(Rustic.Callback function, long arguments, int count, long result) {
        enter(() -> {
            Object value = function.call(OsierUnpacker.readAll(arguments, count));
            if (result == 0) return;
            // The collector frees it, since the world may have moved to another thread by then.
            var packer = new OsierPacker(this, Arena::ofAuto);
            long slot = packer.allocate(1);
            packer.pack(slot, value);
            MemorySegment.copy(OsierAbi.MEMORY, slot, OsierAbi.MEMORY, result, OsierAbi.SLOT);
            returned = packer;
        });
    }

    static Object call(int id, Object[] arguments) {
        return running().call(id, null, arguments);
    }

    /** Calls {@code function} or, if that is null, the engine's function of that id. */
    Object call(int id, Rustic.ScriptFunction function, Object[] arguments) {
        boolean wasRoomTaken = isRoomTaken;
        isRoomTaken = true;
        try (var packer = new OsierPacker(this, Arena::ofConfined)) {
            long result = wasRoomTaken || arguments.length > FEW_ARGUMENTS ? packer.allocate(1 + arguments.length) : room;
            long slots = result + OsierAbi.SLOT;
            for (int index = 0; index < arguments.length; index++) packer.pack(slots + index * OsierAbi.SLOT, arguments[index]);
            boolean succeeded = function == null
                ? abi.call(id, slots, arguments.length, result)
                : abi.invoke(packer.slotOf(function), slots, arguments.length, result);
            Object value = OsierUnpacker.read(result);
            if (succeeded) return value;
            throw new Rustic.EngineException(OsierUnpacker.text(value));
        } finally {
            isRoomTaken = wasRoomTaken;
        }
    }

    long keep(Rustic.Callback callback) {
        callbacks.put(++lastToken, callback);
        return lastToken;
    }

    void releaseWhenUnreachable(Rustic.EngineObject object) {
        var copy = new Rustic.EngineObject().standFor(object.kind, object.module, object.number, true);
        // The cleaner must not reach the script, which may hold the object.
        Queue<Rustic.EngineObject> queue = unreachable;
        Held.CLEANER.register(object, () -> queue.add(copy));
    }

    private void runMain() throws Throwable {
        Path mainFile = Path.of(built, "main");
        if (!Files.exists(mainFile)) throw new Rustic.EngineException("a script needs a class with a static main(String[])");
        URL[] folder = {new File(built).toURI().toURL()};
        var statics = new URLClassLoader(LOADER_NAME, folder, OsierScript.class.getClassLoader());
        Method main = statics.loadClass(Files.readString(mainFile)).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
    }

    private void enter(Work work) {
        OsierScript outer = running.get();
        running.set(this);
        try {
            work.run();
            if (!unreachable.isEmpty()) releaseUnreachable();
        } catch (Throwable thrown) {
            fail(thrown);
        }
        running.set(outer);
    }

    private void releaseUnreachable() {
        try (var packer = new OsierPacker(this, Arena::ofConfined)) {
            for (Rustic.EngineObject object; (object = unreachable.poll()) != null; ) abi.release(packer.slotOf(object));
        }
    }

    private void fail(Throwable thrown) {
        try {
            while ((thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)
                && thrown.getCause() != null) thrown = thrown.getCause();
            List<Place> places = placesOf(thrown);
            var stack = new StringBuilder();
            for (Place place : places.subList(1, places.size()))
                stack.append("    called from ").append(place.path).append(':').append(place.line).append('\n');
            String message = thrown instanceof Rustic.EngineException ? thrown.getMessage() : thrown.toString();
            abi.fail(message, places.getFirst().path, places.getFirst().line, stack.toString());
        } catch (Throwable another) {
            // Its own toString has thrown, or the cache has been cleared.
            abi.fail(thrown.getClass().getName(), "", 0, "");
        }
    }

    private record Place(String path, int line) {}

    /** In the script's own files, which were compiled under numbers, from the innermost. There is at least one. */
    private List<Place> placesOf(Throwable thrown) throws IOException {
        List<String> sources = Files.readAllLines(Path.of(built, "sources"));
        var places = new ArrayList<Place>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            // Further out there may be another script, which has called this one.
            if (places.size() == MOST_FRAMES || frame.getClassName().equals("OsierEntries")) break;
            if (!LOADER_NAME.equals(frame.getClassLoaderName()) || frame.getLineNumber() <= 0) continue;
            places.add(new Place(sources.get(Integer.parseInt(frame.getFileName().replace(".java", ""))), frame.getLineNumber()));
        }
        return places.isEmpty() ? List.of(new Place("", 0)) : places;
    }
}
