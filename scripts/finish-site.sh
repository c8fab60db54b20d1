#!/usr/bin/env bash
# Trunk's post-build hook: names the parts in the page, and writes the file list and checksum into the service worker.
set -euo pipefail
template=$PWD/www/service-worker.js
cd "$TRUNK_STAGING_DIR"

parts=$(cd parts && echo *)
page=$(<index.html)
echo "${page/\%PARTS\%/${parts// /,}}" >index.html

# The example page and the type declarations are no part of the app.
files=$(find . -type f ! -path './embed/*' ! -name '*.d.ts' ! -name service-worker.js | LC_ALL=C sort)
# A part's folder is named by its hash, which the page holds.
build=$(grep -v '^./parts/' <<<"$files" | xargs cat | cksum | cut -d' ' -f1)
sed -e "s|%BUILD%|$build|" -e "s|%FILES%|${files//$'\n'/ }|" "$template" >service-worker.js
