<?php
// Messages to and from the engine, on descriptor 3. plugins/php/wire.hpp describes their bytes.

namespace Osier;

final class Channel
{
    private const NIL = 0, BOOLEAN = 1, NUMBER = 2, STRING = 3, NODE = 9, LIST = 10, MAP = 11, OBJECT = 12,
        FUNCTION = 13, CALLBACK = 14;
    private const DEEPEST = 128;

    /** @var list<array{int, string}> The scripts and bytes of handles that have gone. A destructor must not send. */
    public static array $released = [];
    /** @var resource */
    private static $stream;

    /** Does as the engine asks, until that closes the channel. */
    public static function serve(): never
    {
        self::$stream = fopen('php://fd/3', 'r+');
        self::tell('done');
        self::await();
        exit(1);
    }

    /** Has the running script ask something of the engine, which may run other scripts before it answers. */
    public static function ask(string $verb, mixed ...$parts): mixed
    {
        self::tell($verb, ...$parts);
        [$outcome, $value] = self::await();
        return $outcome === 'value' ? $value : throw new EngineError($value);
    }

    public static function tell(string $verb, mixed ...$parts): void
    {
        $bytes = self::framed(self::encode([$verb, Script::$running?->id, ...$parts]));
        while ($gone = array_pop(self::$released)) {
            $bytes = self::framed(pack('CL', self::LIST, 3) . self::encode('release') . self::encode($gone[0]) . $gone[1]) . $bytes;
        }
        for (; $bytes !== ''; $bytes = substr($bytes, $sent)) {
            $sent = @fwrite(self::$stream, $bytes);
            if ($sent === false) {
                exit(0);
            }
        }
    }

    private static function await(): array
    {
        while (true) {
            $bytes = self::read(unpack('L', self::read(4))[1]);
            $at = 5;
            $verb = self::decode($bytes, $at, 0);
            $script = self::decode($bytes, $at, 0);
            $parts = self::decode($bytes, $at, $script);
            if ($verb === 'value' || $verb === 'error') {
                return [$verb, $parts];
            }
            Script::obey($script, $verb, $parts);
        }
    }

    private static function read(int $size): string
    {
        for ($bytes = ''; strlen($bytes) < $size; $bytes .= $more) {
            // Nothing comes when a wait times out, as it does in a game that has long had no use for PHP.
            $more = @fread(self::$stream, $size - strlen($bytes));
            if (($more === '' || $more === false) && feof(self::$stream)) {
                exit(0);
            }
        }
        return $bytes;
    }

    private static function framed(string $bytes): string
    {
        return pack('L', strlen($bytes)) . $bytes;
    }

    private static function encode(mixed $value, int $depth = 0): string
    {
        return match (true) {
            is_int($value), is_float($value) => pack('Cd', self::NUMBER, $value),
            is_string($value) => pack('CL', self::STRING, strlen($value)) . $value,
            is_array($value) => self::encodeArray($value, $depth + 1),
            $value === null => chr(self::NIL),
            is_bool($value) => pack('CC', self::BOOLEAN, $value),
            $value instanceof Handle => $value->osierBytes,
            $value instanceof Path => self::encode((string) $value),
            $value instanceof \stdClass => self::encodeArray((array) $value, $depth + 1),
            is_callable($value) => pack('CQ', self::CALLBACK, Script::$running->keep($value(...))),
            default => throw new \TypeError(get_debug_type($value) . ' cannot be passed to the engine'),
        };
    }

    private static function encodeArray(array $items, int $depth): string
    {
        if ($depth > self::DEEPEST) {
            throw new \ValueError('a value nests over ' . self::DEEPEST . ' deep');
        }
        $isList = array_is_list($items);
        $bytes = pack('CL', $isList ? self::LIST : self::MAP, count($items));
        foreach ($items as $key => $item) {
            $bytes .= ($isList ? '' : self::encode($key)) . self::encode($item, $depth);
        }
        return $bytes;
    }

    /** Reads the value at `$at`, and moves that past it. Its objects are held for `$script`. */
    private static function decode(string $bytes, int &$at, int $script): mixed
    {
        $kind = ord($bytes[$at++]);
        switch ($kind) {
            case self::NIL:
                return null;
            case self::BOOLEAN:
                return $bytes[$at++] !== "\0";
            case self::NUMBER:
                $number = unpack('d', $bytes, ($at += 8) - 8)[1];
                return abs($number) <= 2 ** 53 && $number == floor($number) ? (int) $number : $number;
            case self::NODE:
                return new \Node(substr($bytes, ($at += 8) - 9, 9), null);
        }
        $size = unpack('L', $bytes, ($at += 4) - 4)[1];
        switch ($kind) {
            case self::STRING:
                return substr($bytes, ($at += $size) - $size, $size);
            case self::LIST:
            case self::MAP:
                for ($items = [], $index = 0; $index < $size; ++$index) {
                    $key = $kind === self::MAP ? (string) self::decode($bytes, $at, $script) : $index;
                    $items[$key] = self::decode($bytes, $at, $script);
                }
                return $items;
            case self::OBJECT:
            case self::FUNCTION:
                $class = $kind === self::OBJECT ? CLASSES[$size] : Callback::class;
                $isHeld = unpack('Q', $bytes, $at + 8)[1] !== 0;
                return new $class(substr($bytes, ($at += 16) - 21, 21), $isHeld ? $script : null);
            default:
                return array_values(unpack("d$size", $bytes, ($at += 8 * $size) - 8 * $size));
        }
    }
}
