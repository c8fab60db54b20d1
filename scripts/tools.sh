# shellcheck shell=bash
# Finds the tools that ./dev needs and installs the missing ones into a cache outside the checkout.

CACHE=${TILTYARD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tiltyard}
export PATH=$PWD/node_modules/.bin:$CACHE/conda/bin:$CACHE/bindgen/bin:$CACHE/trunk/bin:$PATH
export PLAYWRIGHT_BROWSERS_PATH=$CACHE/browsers
export TRUNK_SKIP_VERSION_CHECK=true
# Any text in NO_COLOR means yes, but Trunk stops unless it is true or false.
if [[ -n ${NO_COLOR:-} ]]; then export NO_COLOR=true; else unset NO_COLOR; fi
CONDA=$(command -v micromamba || command -v conda || true)

say() { printf '==> %s\n' "$*" >&2; }
run() {
  say "$*"
  "$@"
}
has() { command -v "$1" >/dev/null; }
fail() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

# For a check whose tool can't be had: a person is told, and CI fails.
skip() {
  [[ -z ${CI:-} ]] || fail "$*"
  say "Skipped: $*"
}

conda_install() {
  [[ -n $CONDA ]] || return 1
  say "Installing $* into $CACHE/conda"
  local verb=create
  [[ ! -d $CACHE/conda/conda-meta ]] || verb=install
  "$CONDA" "$verb" --yes --quiet --prefix "$CACHE/conda" --override-channels --channel conda-forge "$@" >&2 || return
  hash -r
}

# Succeeds when all these Debian packages are there. Only root installs them: ./dev never calls sudo.
debian_packages() {
  has dpkg-query || return 1
  local package missing=()
  for package; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || return 1
  say "Installing ${missing[*]} with apt-get"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

optional_tool() {
  has "$1" || conda_install "$1" || { skip "$1 is not installed" && return 1; }
}

# Succeeds when the command is there, and its --version is MAJOR.MINOR or later.
has_version() {
  [[ $("$1" --version 2>/dev/null) =~ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] > ${2%.*} || BASH_REMATCH[1] == ${2%.*} && BASH_REMATCH[2] >= ${2#*.}))
}

need_rust() {
  local least
  least=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  has_version rustc "$least" && [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null) ]] && return
  conda_install rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 && return
  has rustup || fail "install Rust $least or later with rustup (https://rustup.rs), or put micromamba on PATH, and try again"
  has_version rustc "$least" || fail "Rust $least or later is needed; run 'rustup update stable', and try again"
  say "Adding the wasm32 target with rustup"
  # rustup waits for ever where it can't download, and macOS has no timeout command.
  perl -e 'alarm 300; exec @ARGV' rustup target add wasm32-unknown-unknown ||
    fail "rustup could not add wasm32-unknown-unknown; with micromamba on PATH, ./dev takes it from conda-forge"
}

need_node() {
  local least
  least=$(sed -n 's/.*"node": ">=\(.*\)".*/\1/p' package.json)
  has_version node "$least" || conda_install "nodejs>=$least" || fail "install Node.js $least or later, and try again"
}

# The version of a crate in Cargo.lock.
locked_version() {
  sed -n '/^name = "'"$1"'"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock
}

need_trunk() {
  need_rust
  has trunk || conda_install trunk=0.21 || {
    say "Compiling Trunk into $CACHE/trunk (once, a few minutes)"
    cargo install trunk --version '^0.21' --locked --debug --root "$CACHE/trunk"
  }
  has wasm-opt || conda_install binaryen || say "Trunk will download wasm-opt"
  local version
  version=$(locked_version wasm-bindgen)
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] || {
    say "Compiling wasm-bindgen $version into $CACHE/bindgen (once, about two minutes)"
    cargo install --quiet --force "wasm-bindgen-cli@$version" --bin wasm-bindgen --debug --root "$CACHE/bindgen"
  }
}

# Makes FOLDER/node_modules a link to the cache, where each lock file has its own install.
need_packages() {
  local folder=${1:-.} store
  need_node
  store=$CACHE/npm/$(cksum <"$folder/package-lock.json" | cut -d' ' -f1)
  if [[ ! -f $store/node_modules/.package-lock.json ]]; then
    say "Installing the packages of $folder/package.json into $store"
    mkdir -p "$store"
    cp "$folder/package.json" "$folder/package-lock.json" "$store"
    (cd "$store" && npm ci --ignore-scripts --loglevel error >&2)
  fi
  [[ -d $folder/node_modules && ! -L $folder/node_modules ]] || ln -sfn "$store/node_modules" "$folder/node_modules"
}

# Leaves the browser's path in TILTYARD_CHROMIUM; empty means Playwright's own build.
need_chromium() {
  need_packages
  [[ -z ${TILTYARD_CHROMIUM:-} ]] || return 0
  has chromium || has google-chrome || debian_packages chromium || {
    say "Installing Playwright's Chromium into $PLAYWRIGHT_BROWSERS_PATH"
    playwright install chromium
  }
  debian_packages fonts-noto-cjk || true # Korean text; other systems bring their own font.
  TILTYARD_CHROMIUM=$(command -v chromium || command -v google-chrome || true)
  export TILTYARD_CHROMIUM
}

# ezdxf is the independent reader of the DXF files that the app writes. Leaves its Python in TILTYARD_PYTHON.
need_ezdxf() {
  TILTYARD_PYTHON=$CACHE/ezdxf/bin/python
  "$TILTYARD_PYTHON" -c 'import ezdxf' 2>/dev/null || {
    say "Installing ezdxf into $CACHE/ezdxf"
    { python3 -c 'import ensurepip' 2>/dev/null || debian_packages python3-venv || conda_install python; } &&
      python3 -m venv --clear "$CACHE/ezdxf" && "$TILTYARD_PYTHON" -m pip install --quiet ezdxf==1.4.5 >&2
  } || { skip "ezdxf is not installed" && TILTYARD_PYTHON=; }
  export TILTYARD_PYTHON
}

# Playwright's builds of these are not the ones that people use, so they come from the system or not at all.
need_other_engines() {
  [[ -n ${TILTYARD_FIREFOX:-} ]] || has firefox || debian_packages firefox-esr || skip "Firefox is not installed"
  TILTYARD_FIREFOX=${TILTYARD_FIREFOX:-$(command -v firefox || command -v firefox-esr || true)}
  { has WebKitWebDriver && has xvfb-run; } || debian_packages webkit2gtk-driver xvfb xauth ||
    skip "WebKitWebDriver and xvfb-run are not installed"
  TILTYARD_WEBKIT=$({ has xvfb-run && command -v WebKitWebDriver; } || true)
  export TILTYARD_FIREFOX TILTYARD_WEBKIT
}
