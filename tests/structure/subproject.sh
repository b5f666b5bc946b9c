#!/usr/bin/env bash
# Builds and runs examples/embed_call.cpp in a project outside the checkout that has polyjvm as a subproject.
# Usage: subproject.sh CHECKOUT
set -euo pipefail

checkout=$(realpath "$1")
consumer=$(mktemp --directory --tmpdir "polyjvm consumer.XXXXXX")
trap 'rm -rf "$consumer"' EXIT
cd "$consumer"

cp "$checkout/tests/structure/consumer/meson.build" "$checkout/examples/embed_call.cpp" .
mkdir subprojects
ln -s "$checkout" subprojects/polyjvm

meson setup build
meson compile -C build
meson test -C build --print-errorlogs

if find build/subprojects -name '*.o' | grep .; then
  echo "As a subproject, polyjvm must build nothing that was not asked for." >&2
  exit 1
fi
