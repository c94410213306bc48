# It needs nothing of PHP's to be built, since that runs as a child process.
osier_script_host(php osier::core)
