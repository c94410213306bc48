<?php
// What the engine starts for each world: it runs all of that world's PHP scripts.

namespace Osier;

require __DIR__ . '/../rustic.php';
require __DIR__ . '/osier_channel.php';
require __DIR__ . '/osier_files.php';
require __DIR__ . '/osier_source.php';

/** One attachment. The engine's requests are its private methods. */
final class Script
{
    private const MOST_FRAMES = 10;

    /** @var array<int, self> */
    public static array $all = [];
    public static ?self $running = null;

    public readonly string $namespace;
    /** @var array<string, mixed> */
    public array $globals;
    /** @var array<string, \Closure> From `rustic_run`. */
    public array $functions = [];
    /** @var array<int, \Closure> */
    private array $hooks = [];
    /** @var array<int, \Closure> Those that the engine has, by token. */
    private array $callbacks = [];
    private string $unfinishedLine = '';

    private function __construct(public readonly int $id)
    {
        $this->namespace = Source::NAMESPACE . $id;
        // The only objects among PHP's own globals are those of rustic.php.
        $this->globals = array_map(fn($global) => clone $global, array_filter($GLOBALS, is_object(...)));
    }

    /** Answers with "done", whatever the script does. */
    public static function obey(int $id, string $verb, array $parts): void
    {
        $outer = self::$running;
        $script = self::$running = self::$all[$id] ??= new self($id);
        try {
            $result = $script->$verb(...$parts);
            $script->finishLine();
            Channel::tell('done', $result);
        } catch (\Throwable $error) {
            $script->finishLine();
            self::report($error);
            Channel::tell('done', null);
        }
        self::$running = $outer;
    }

    public function keep(\Closure $callback): int
    {
        $this->callbacks[] = $callback;
        return array_key_last($this->callbacks);
    }

    /** What the script echoes is printed, a line at a time. */
    public function write(string $text): void
    {
        $lines = explode("\n", $this->unfinishedLine . $text);
        $this->unfinishedLine = array_pop($lines);
        foreach ($lines as $line) {
            Channel::tell('print', $line);
        }
    }

    private function finishLine(): void
    {
        if ($this->unfinishedLine !== '') {
            $this->write("\n");
        }
    }

    /** Returns a bit for each hook that it has. */
    private function load(string $path, string $text, array $hookNames): int
    {
        run(Files::prepare($path, $text));
        $bits = 0;
        foreach ($hookNames as $hook => [$capitalised, $snake]) {
            if ($function = $this->functions[$capitalised] ?? $this->functions[$snake] ?? null) {
                $this->hooks[$hook] = $function;
                $bits |= 1 << $hook;
            }
        }
        return $bits;
    }

    private function unload(): void
    {
        $this->globals = $this->functions = $this->hooks = $this->callbacks = [];
        unset(self::$all[$this->id]);
    }

    private function run(int $hook, float ...$dt): void
    {
        $this->hooks[$hook](...$dt);
    }

    /** False if it has no such function, and else a list of its result. */
    private function call(string $name, array $arguments): array|false
    {
        return isset($this->functions[$name]) ? [$this->functions[$name](...$arguments)] : false;
    }

    private function invoke(int $token, array $arguments, bool $wantsResult): mixed
    {
        $result = $this->callbacks[$token](...$arguments);
        return $wantsResult ? $result : null;
    }

    private function drop(int $token): void
    {
        unset($this->callbacks[$token]);
    }

    /** At the innermost line of the project, with the others after it. */
    public static function report(\Throwable $error): void
    {
        $places = [];
        foreach ([['file' => $error->getFile(), 'line' => $error->getLine()], ...$error->getTrace()] as $frame) {
            // Beyond this are the frames of a script that called this one.
            if (($frame['class'] ?? '') === self::class && $frame['function'] === 'obey') {
                break;
            }
            if (str_starts_with($frame['file'] ?? '', 'osier://')) {
                $places[] = [Files::pathOf($frame['file']), $frame['line']];
            }
        }
        $places = array_slice(array_values(array_unique($places, SORT_REGULAR)), 0, self::MOST_FRAMES);
        [$path, $line] = array_shift($places) ?? ['', 0];
        $stack = implode(array_map(fn($place) => "$place[0]:$place[1]: called from here\n", $places));
        $kind = $error instanceof EngineError || $error instanceof \ErrorException ? '' : get_debug_type($error) . ': ';
        Channel::tell('fail', Source::plain($kind . $error->getMessage()), $path, $line, $stack);
    }
}

/** Has no variable of its own for the file to see. */
function run(): void
{
    require func_get_arg(0);
}

stream_wrapper_register('osier', Files::class);
ob_start(function (string $text): string {
    Script::$running?->write($text);
    return '';
}, 1);
error_reporting(E_ALL);
set_error_handler(function (int $kind, string $message, string $file, int $line): bool {
    if ($kind & error_reporting() & ~(E_DEPRECATED | E_USER_DEPRECATED)) {
        throw new \ErrorException($message, 0, $kind, $file, $line);
    }
    return true;
});
register_shutdown_function(function () {
    // It may be that memory has run out.
    ini_set('memory_limit', '-1');
    if ($error = Source::fatalError()) {
        Script::report(new \ErrorException($error['message'], 0, $error['type'], $error['file'], $error['line']));
    }
});
Channel::serve();
