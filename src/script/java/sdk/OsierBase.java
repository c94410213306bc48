import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** The part of {@link Rustic} that does not come from the engine's registry. */
public abstract class OsierBase {
    /** Canonical paths. */
    public static final GamePaths game = new GamePaths();

    /** Registers one function for every hook, and returns. */
    public static void run(Behavior behavior) {
        Objects.requireNonNull(behavior, "behavior");
        for (String name : OsierScript.HOOK_NAMES) OsierScript.running().addHook(name, dt -> behavior.run(name, dt));
    }

    /** Registers those hooks, and returns. The others cost nothing. */
    public static void run(Hooks hooks) {
        hooks.byName.forEach(OsierScript.running()::addHook);
    }

    /** Lets other scripts run a function with {@code Node.call}. */
    public static void expose(String name, Callback function) {
        OsierScript.running().exposed.put(name, function);
    }

    /** It is given the hook's name, such as "on_start" or "update", and the length of the frame or tick. */
    public interface Behavior {
        void run(String name, double dt) throws Exception;
    }

    public interface Hook {
        void run() throws Exception;
    }

    public interface TimedHook {
        void run(double dt) throws Exception;
    }

    /** A function that can be handed to another script. Numbers come as Double. */
    public interface Callback {
        Object call(Object[] arguments) throws Exception;
    }

    /** Some of a script's hooks: {@code run(new Hooks().onStart(...).update(...))}. */
    public static final class Hooks {
        private final Map<String, TimedHook> byName = new LinkedHashMap<>();

        public Hooks onCreate(Hook hook) { return with("on_create", dt -> hook.run()); }
        public Hooks onEnable(Hook hook) { return with("on_enable", dt -> hook.run()); }
        public Hooks onStart(Hook hook) { return with("on_start", dt -> hook.run()); }
        public Hooks fixedUpdate(TimedHook hook) { return with("fixed_update", hook); }
        public Hooks update(TimedHook hook) { return with("update", hook); }
        public Hooks lateUpdate(TimedHook hook) { return with("late_update", hook); }
        public Hooks onDisable(Hook hook) { return with("on_disable", dt -> hook.run()); }
        public Hooks onDestroy(Hook hook) { return with("on_destroy", dt -> hook.run()); }
        public Hooks onStop(Hook hook) { return with("on_stop", dt -> hook.run()); }

        private Hooks with(String name, TimedHook hook) {
            byName.put(name, hook);
            return this;
        }
    }

    /** A call that the engine has refused. */
    public static final class EngineException extends RuntimeException {
        EngineException(String message) {
            super(message);
        }
    }

    /** A node, an operation, a voice or the like. Two are equal if they stand for the same. */
    public static class EngineObject {
        int kind, module;
        long number;
        boolean isHeld;

        EngineObject() {}

        EngineObject standFor(int kind, int module, long number, boolean isHeld) {
            this.kind = kind;
            this.module = module;
            this.number = number;
            this.isHeld = isHeld;
            return this;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof EngineObject same && same.kind == kind && same.module == module && same.number == number;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(number);
        }

        @Override
        public String toString() {
            if (!(this instanceof Rustic.Node node)) return getClass().getSimpleName();
            return node.isValid() ? node.name() + " (" + node.type() + ")" : "(a destroyed node)";
        }
    }

    /** A function of another script. */
    public static final class ScriptFunction extends EngineObject {
        ScriptFunction() {}

        /** Runs it now, and returns its result. */
        public Object invoke(Object... arguments) {
            return OsierScript.running().call(0, this, OsierPacker.followedBy(new Object[0], arguments));
        }
    }

    /** A record of the API. It is a map, with a typed getter and a chaining setter for each member. */
    public abstract static class Fields extends LinkedHashMap<String, Object> {
        @Override
        public String toString() {
            var members = new StringJoiner(", ", "{", "}");
            forEach((name, value) -> members.add(name + "=" + OsierPacker.show(value)));
            return members.toString();
        }
    }

    /** A path that is looked up at each call. */
    public abstract static class CanonicalPath {
        private final String text;

        CanonicalPath(String text) {
            this.text = text;
        }

        String with(String name) {
            return text.endsWith("/") ? text + name : text + "/" + name;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** What a {@link Rustic.ScenePath} has beside the engine's functions. */
    public abstract static class SceneSteps extends CanonicalPath {
        SceneSteps(String text) {
            super(text);
        }

        /** The scene whose file has that name. */
        public Rustic.ScenePath scene(String name) {
            return new Rustic.ScenePath(with(name));
        }

        /** A node under this one, such as "Hall.Lamp". */
        public Rustic.ScenePath object(String path) {
            return new Rustic.ScenePath(with(path.replace('.', '/')));
        }
    }

    /** What a {@link Rustic.FilePath} has beside the engine's functions. */
    public abstract static class FileSteps extends CanonicalPath {
        FileSteps(String text) {
            super(text);
        }

        /** A file or folder under this one, such as "sfx/bell.ogg". */
        public Rustic.FilePath file(String path) {
            return new Rustic.FilePath(with(path));
        }
    }

    /** What a {@link Rustic.EnginePath} has beside the engine's functions. */
    public abstract static class EngineSteps extends CanonicalPath {
        public final Rustic.FilePath files = new Rustic.FilePath("res://");

        EngineSteps(String text) {
            super(text);
        }
    }

    /** Where canonical paths begin. */
    public static final class GamePaths {
        public final Rustic.ScenePath scene = new Rustic.ScenePath("scene://");
        public final Rustic.EnginePath rustic = new Rustic.EnginePath("engine://"), osier = rustic;

        GamePaths() {}
    }
}
