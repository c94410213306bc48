<?php
// Rewrites a file of the project so that each attachment has its own functions, classes and globals. No line moves.

namespace Osier;

final class Source
{
    /** With a script's number after it. */
    public const NAMESPACE = 'OsierScript';
    private const INCLUDES = [T_REQUIRE, T_REQUIRE_ONCE, T_INCLUDE, T_INCLUDE_ONCE];
    private const TEXT = [T_ENCAPSED_AND_WHITESPACE, T_INLINE_HTML];
    private const DECLARATIONS = [T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM];
    /** PHP's functions that take a name as text. osier_base.php has one for each that knows the script's namespace. */
    private const BY_NAME = ['define', 'defined', 'constant', 'function_exists', 'class_exists'];
    private const BEFORE_OTHER_NAMES = [T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON, T_FUNCTION, T_NEW];

    /** @var list<string> The names of all its variables, of which those at its top level are globals. */
    public readonly array $variables;
    /** @var list<\PhpToken> */
    private array $tokens;
    /** @var list<\PhpToken> The same objects, without spaces, comments and the text within strings. */
    private array $words;

    /** @throws \CompileError with the line of a mistake. */
    public function __construct(string $text)
    {
        $this->tokens = \PhpToken::tokenize($text, TOKEN_PARSE);
        $this->words = array_values(array_filter($this->tokens, fn($token) => !$token->isIgnorable() && !$token->is(self::TEXT)));
        $names = [];
        foreach ($this->words as $word) {
            if ($word->is([T_NAMESPACE, T_HALT_COMPILER])) {
                throw self::mistake("a script runs in a namespace of its own, and cannot use `$word->text`", $word->line);
            }
            if ($word->is(T_VARIABLE) && !preg_match('/^\$(this|GLOBALS|_[A-Z]+)$/', $word->text)) {
                $names[] = substr($word->text, 1);
            }
        }
        $this->variables = array_values(array_unique($names));
    }

    /** `$globals` is the expression for the array of globals, and `$first` runs before anything else. Call it once. */
    public function rewrite(string $namespace, string $globals, string $first = ''): string
    {
        $heading = "namespace $namespace; {$this->imports()}$first";
        $inString = false;
        $ends = [];
        foreach ($this->words as $at => $word) {
            if ($word->is([ord('"'), T_START_HEREDOC, T_END_HEREDOC])) {
                $inString = !$inString;
            } elseif ($word->is(self::INCLUDES)) {
                $word->text .= ' \Osier\Files::locate(__DIR__, ';
                $ends[] = $this->lastOfExpression($at + 1);
            } elseif ($this->isCallByName($at)) {
                $word->text = '\Osier\\' . ltrim($word->text, '\\');
            } elseif ($word->is(T_GLOBAL)) {
                $this->bindGlobals($at, $globals);
            } elseif ($word->is(T_VARIABLE) && $word->text === '$GLOBALS') {
                $word->text = $inString ? throw self::mistake('a script cannot use $GLOBALS within a string', $word->line) : $globals;
            }
        }
        foreach ($ends as $word) {
            $word->text .= ')';
        }
        if (!($this->tokens[0] ?? null)?->is(T_OPEN_TAG)) {
            return "<?php $heading?>" . implode($this->tokens);
        }
        // Only `declare` may come before a namespace.
        $before = $this->tokens[0];
        for ($at = 0; ($this->words[$at] ?? null)?->is(T_DECLARE); ++$at) {
            while (!$this->words[$at]->is([';', T_CLOSE_TAG]) && $at + 1 < count($this->words)) {
                ++$at;
            }
            $before = $this->words[$at];
        }
        $before->text = $before->is(T_CLOSE_TAG) ? "; $heading$before->text" : "$before->text $heading ";
        return implode($this->tokens);
    }

    /** A message of PHP's, without the names that rewriting brought in. */
    public static function plain(string $message): string
    {
        return preg_replace(['/' . self::NAMESPACE . '\d+\\\\/', '~osier://\d+/(\w+)/~'], ['', '$1://'], $message);
    }

    /** @return ?array{message: string, file: string, line: int} What is ending the process, if an error is. */
    public static function fatalError(): ?array
    {
        $error = error_get_last();
        return $error && $error['type'] & (E_ERROR | E_PARSE | E_CORE_ERROR | E_COMPILE_ERROR) ? $error : null;
    }

    private static function mistake(string $message, int $line): \CompileError
    {
        $error = new \CompileError($message);
        (new \ReflectionProperty(\Error::class, 'line'))->setValue($error, $line);
        return $error;
    }

    private static function isGlobalClass(string $name): bool
    {
        return \class_exists($name, false) || interface_exists($name, false) || $name === 'Locale';
    }

    /** In a namespace, PHP looks outside it for functions and constants, but not for classes. */
    private function imports(): string
    {
        $wanted = $own = [];
        $isImport = false;
        $depth = 0;
        foreach ($this->words as $at => $word) {
            $depth += $word->is(['{', T_DOLLAR_OPEN_CURLY_BRACES]) - $word->is('}');
            if ($word->is(T_USE) && $depth === 0) {
                $isImport = !$this->words[$at + 1]->is('(');
            }
            $isImport = $isImport && !$word->is(';');
            if (!$word->is([T_STRING, T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED])) {
                continue;
            }
            $parts = explode('\\', $word->text);
            if ($isImport || ($this->words[$at - 1] ?? null)?->is(self::DECLARATIONS)) {
                $own[strtolower(end($parts))] = true;
            } elseif ($word->is(T_NAME_QUALIFIED) || ($word->is(T_STRING) && self::isGlobalClass($word->text))) {
                $wanted[strtolower($parts[0])] = $parts[0];
            }
        }
        // The intl extension has a Locale too, which is still there as \Locale.
        $import = fn($name) => $name === 'Locale' ? 'use OsierLocale as Locale; ' : "use $name; ";
        return implode(array_map($import, array_diff_key($wanted, $own)));
    }

    private function isCallByName(int $at): bool
    {
        return in_array(strtolower(ltrim($this->words[$at]->text, '\\')), self::BY_NAME, true)
            && ($this->words[$at + 1] ?? null)?->is('(')
            && !($this->words[$at - 1] ?? null)?->is(self::BEFORE_OTHER_NAMES);
    }

    private function lastOfExpression(int $at): \PhpToken
    {
        for ($depth = $questions = 0; $at < count($this->words); ++$at) {
            $word = $this->words[$at];
            $depth += $word->is(['(', '[', '{', T_DOLLAR_OPEN_CURLY_BRACES, T_ATTRIBUTE]) - $word->is([')', ']', '}']);
            $questions += $depth === 0 ? $word->is('?') - $word->is(':') : 0;
            if ($depth < 0 || $questions < 0 || ($depth === 0 && $word->is([';', ',', T_CLOSE_TAG]))) {
                break;
            }
        }
        return $this->words[$at - 1];
    }

    /** `global $a, $b;` becomes `$a = &…['a']; $b = &…['b'];` within braces, so that it is still one statement. */
    private function bindGlobals(int $at, string $globals): void
    {
        for ($this->words[$at++]->text = '{'; !($word = $this->words[$at++])->is([';', T_CLOSE_TAG]);) {
            if (!$word->is([T_VARIABLE, ','])) {
                throw self::mistake('`global` takes only plain names in a script', $word->line);
            }
            $word->text = $word->is(',') ? ';' : "$word->text = &{$globals}['" . substr($word->text, 1) . "']";
        }
        $word->text = ';}' . ($word->is(T_CLOSE_TAG) ? $word->text : '');
    }
}
