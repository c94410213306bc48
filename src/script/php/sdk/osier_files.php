<?php
// The stream wrapper from which PHP reads a script's files. `res://door.php` is `osier://3/res/door.php` for script 3,
// so `__DIR__`, `require_once` and the places of errors all work for each attachment alone.

namespace Osier;

final class Files
{
    /** What `require "rustic.php"` gets. The API is there already. */
    private const NOTHING = 'osier://nothing';

    /** @var array<string, true> The digests of texts that compile. */
    private static array $checked = [];
    /** What is about to be opened. */
    private static string $next = '';

    /** @var resource|null PHP sets it. */
    public $context;
    private string $unread;

    /** The name to include, for the running script to run this text of a file. */
    public static function prepare(string $path, string $text): string
    {
        $script = Script::$running;
        $source = new Source($text);
        $script->globals += array_fill_keys($source->variables, null);
        $globals = "\\Osier\\Script::\$all[$script->id]->globals";
        self::$next = $source->rewrite($script->namespace, $globals, "\\extract($globals, \\EXTR_REFS | \\EXTR_SKIP);");
        return "osier://$script->id/" . str_replace('://', '/', $path);
    }

    /** For `require`: looks beside the file that asks, and then at the top of the project. */
    public static function locate(string $folder, string $name): string
    {
        if (in_array(basename($name), ['rustic.php', 'osier.php'], true)) {
            self::$next = '';
            return self::NOTHING;
        }
        $paths = str_contains($name, '://') ? [$name] : ["$folder/$name", "res://$name"];
        foreach (array_map(self::pathOf(...), $paths) as $path) {
            if (\Files::exists($path)) {
                $text = Channel::ask('read', $path);
                self::check($path, $text);
                return self::prepare($path, $text);
            }
        }
        throw new EngineError("there is no file \"$name\" to include");
    }

    /** As `res://…`, with no `.` or `..` in it. */
    public static function pathOf(string $name): string
    {
        [$scheme, $rest] = explode('://', Source::plain($name), 2);
        $names = [];
        foreach (explode('/', $rest) as $part) {
            if ($part === '..' && $names) {
                array_pop($names);
            } elseif ($part !== '.' && $part !== '') {
                $names[] = $part;
            }
        }
        return "$scheme://" . implode('/', $names);
    }

    /** The engine has had a script's own file checked, but cannot know what that will include. */
    private static function check(string $path, string $text): void
    {
        if (isset(self::$checked[$digest = md5($text)])) {
            return;
        }
        $child = proc_open([PHP_BINARY, __DIR__ . '/osier_check.php', 'php://stdin'], [['pipe', 'r'], ['pipe', 'w']], $pipes);
        fwrite($pipes[0], $text);
        fclose($pipes[0]);
        $said = stream_get_contents($pipes[1]);
        if (proc_close($child) !== 0) {
            [$line, $message] = explode(':', $said, 2) + [1 => 'it cannot be compiled'];
            throw new \ErrorException($message, filename: 'osier://0/' . str_replace('://', '/', $path), line: (int) $line);
        }
        self::$checked[$digest] = true;
    }

    public function stream_open(): bool
    {
        $this->unread = self::$next;
        return true;
    }

    public function stream_read(int $count): string
    {
        [$taken, $this->unread] = [substr($this->unread, 0, $count), substr($this->unread, $count)];
        return $taken;
    }

    public function stream_eof(): bool
    {
        return $this->unread === '';
    }

    public function stream_stat(): array
    {
        return [];
    }

    public function stream_set_option(): bool
    {
        return false;
    }
}
