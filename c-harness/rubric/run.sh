#!/bin/sh
# Runs every check of the programs in the given folder. Here a warning is a failure too.
set -eu
known=$1/conventions
rm -f "$known"
passed=0 failed=0
for program in "$1/rubric-deck" "$1/rubric-player"; do
    for step in $("$program" list | cut -d' ' -f1,2 | tr -d @ | tr ' ' :); do
        if output=$("$program" "${step%:*}" "${step#*:}" "$known" 2>&1 </dev/null); then
            passed=$((passed + 1))
        else
            failed=$((failed + 1))
            echo "$output"
        fi
    done
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" -gt 0 ]
