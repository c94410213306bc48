<?php
// Compiles the file that is its argument, and runs none of it. A mistake is printed as "LINE:message", with status 1.
// Many that PHP finds while compiling end the process, so this has one of its own.

namespace Osier;

require __DIR__ . '/../rustic.php';
require __DIR__ . '/osier_source.php';

function refuse(int $line, string $message): never
{
    echo $line, ':', Source::plain($message);
    exit(1);
}

error_reporting(0);
register_shutdown_function(function () {
    if ($error = Source::fatalError()) {
        refuse($error['line'], $error['message']);
    }
});
try {
    eval('?>' . (new Source(file_get_contents($argv[1])))->rewrite(Source::NAMESPACE . '0', '$globals', 'return;'));
} catch (\Throwable $error) {
    refuse($error->getLine(), $error->getMessage());
}
