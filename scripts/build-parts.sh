#!/usr/bin/env bash
# Trunk's build hook: puts the parts that load on first use into the site.
set -euo pipefail
# shellcheck source=scripts/tools.sh
. scripts/tools.sh
need_trunk
need_packages
node scripts/parts.js "$TRUNK_PROFILE" "$CACHE/parts" "$TRUNK_STAGING_DIR/parts"
