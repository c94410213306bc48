<?php
// The part of rustic.php that does not depend on the API.

namespace Osier {
    /** What a call that fails throws. Unless the script catches it, the script is disabled. */
    final class EngineError extends \RuntimeException
    {
    }

    /** Something of the engine's: a node, an operation, a voice. Two for the same thing are `==`. */
    abstract class Handle
    {
        /** `$holder` is the script for which the engine keeps it, if it must be released. */
        final public function __construct(public readonly string $osierBytes, private readonly ?int $osierHolder)
        {
        }

        final public function __destruct()
        {
            if ($this->osierHolder !== null) {
                Channel::$released[] = [$this->osierHolder, $this->osierBytes];
            }
        }

        private function __clone()
        {
        }
    }

    /** A function that another script has given. */
    final class Callback extends Handle
    {
        public function __invoke(mixed ...$arguments): mixed
        {
            return Channel::ask('invoke', $this, $arguments);
        }
    }

    /**
     * A canonical path, such as `$game->scene->Level->Door`. Nothing is looked up until a call.
     * @implements \ArrayAccess<string, Path>
     */
    final class Path implements \ArrayAccess, \Stringable
    {
        public function __construct(private readonly string $osierText)
        {
        }

        public function __get(string $name): self
        {
            if ($this->osierText === 'engine://' && $name === 'files') {
                return new self('res://');
            }
            return new self($this->osierText . (str_ends_with($this->osierText, '/') ? '' : '/') . $name);
        }

        public function __call(string $name, array $arguments): mixed
        {
            return Channel::ask('route', $this->osierText, $name, array_values($arguments));
        }

        public function __toString(): string
        {
            return $this->osierText;
        }

        public function offsetGet(mixed $name): self
        {
            return $this->__get($name);
        }

        public function offsetExists(mixed $name): bool
        {
            return true;
        }

        public function offsetSet(mixed $name, mixed $value): never
        {
            throw new \LogicException('a path cannot be changed');
        }

        public function offsetUnset(mixed $name): never
        {
            throw new \LogicException('a path cannot be changed');
        }
    }

    function call(int $function, array $arguments): mixed
    {
        return Channel::ask('call', $function, $arguments);
    }

    /** Of a function's results: null, the only one, or the list of several. */
    function single(array $results): mixed
    {
        return count($results) > 1 ? $results : $results[0] ?? null;
    }

    /** The full name of something that the running script declares. */
    function own(string $name): string
    {
        return Script::$running->namespace . '\\' . $name;
    }

    // A script's calls of PHP's functions of these names come here.

    function define(string $constant_name, mixed $value): bool
    {
        return \define(own($constant_name), $value);
    }

    function defined(string $constant_name): bool
    {
        return \defined(own($constant_name)) || \defined($constant_name);
    }

    function constant(string $name): mixed
    {
        return \constant(\defined(own($name)) ? own($name) : $name);
    }

    function function_exists(string $function): bool
    {
        return \function_exists(own($function)) || \function_exists($function);
    }

    function class_exists(string $class, bool $autoload = true): bool
    {
        return \class_exists(own($class), false) || \class_exists($class, $autoload);
    }

    /** A name stands for the script's own function before it does for PHP's. What cannot be called stays as it is. */
    function closure(mixed $function): mixed
    {
        $own = is_string($function) ? own($function) : $function;
        if (is_array($own) && is_string($own[0] ?? null)) {
            $own[0] = own($own[0]);
        }
        return is_callable($own) ? $own(...) : (is_callable($function) ? $function(...) : $function);
    }

    function text(mixed $value): string
    {
        return is_string($value) || $value instanceof \Stringable
            ? (string) $value
            : json_encode($value, JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PARTIAL_OUTPUT_ON_ERROR);
    }
}

namespace {
    /**
     * Registers the script's hooks, and any functions that other scripts may call, and returns.
     * @param array<string, callable> $functions
     */
    function rustic_run(array $functions): void
    {
        foreach ($functions as $name => $function) {
            $closure = Osier\closure($function);
            Osier\Script::$running->functions[$name] =
                $closure instanceof Closure ? $closure : throw new TypeError("'$name' is not a function");
        }
    }

    /**
     * The same as `rustic_run`.
     * @param array<string, callable> $functions
     */
    function osier_run(array $functions): void
    {
        rustic_run($functions);
    }
}
