#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail

# What the submissions are written in: any of c, cpp, python, js, rust, java and go, with spaces between.
languages=${TILECHECK_LANGUAGES:-cpp}

# Each language has two functions. One installs its tools. The other writes a right submission
# into the folder that it is given.

install_cpp() { apt_install g++; }
right_cpp() {
    cat >"$1/game.h" <<'END'
#include <array>
#include <sstream>
#include <string>
#include <utility>

enum class Move { up, down, left, right };

template <std::size_t size>
void move_0x800(std::array<std::array<std::string, size>, size>& g, Move direction) {
    const bool is_row = direction == Move::left || direction == Move::right;
    const bool is_reversed = direction == Move::right || direction == Move::down;
    for (std::size_t line = 0; line < size; ++line) {
        auto cell = [&](std::size_t from_wall) -> std::string& {
            const std::size_t at = is_reversed ? size - 1 - from_wall : from_wall;
            return is_row ? g[line][at] : g[at][line];
        };
        std::size_t placed = 0;
        bool may_merge = false;
        for (std::size_t next = 0; next < size; ++next) {
            const std::string tile = std::exchange(cell(next), "");
            if (tile.empty()) continue;
            if (may_merge && cell(placed - 1) == tile) {
                std::ostringstream sum;
                sum << "0x" << std::hex << 2 * std::stoul(tile, nullptr, 16);
                cell(placed - 1) = sum.str();
                may_merge = false;
            } else {
                cell(placed++) = tile;
                may_merge = true;
            }
        }
    }
}
END
}

install_c() { apt_install gcc libc6-dev; }
right_c() { "$tilecheck" init c "$1" >/dev/null; }

install_python() { apt_install python3; }
right_python() { "$tilecheck" init python "$1" >/dev/null; }

# The Node of Ubuntu 22.04 is too old.
install_js() {
    local node=v22.11.0
    apt_install ca-certificates curl
    curl -fsSL "https://nodejs.org/dist/$node/node-$node-linux-x64.tar.gz" |
        tar -xz -C /usr/local --strip-components=1
}
right_js() { "$tilecheck" init js "$1" >/dev/null; }

install_java() { apt_install default-jdk-headless; }
right_java() { "$tilecheck" init java "$1" >/dev/null; }

# The Go of Ubuntu 22.04 is too old, but a newer one is packaged beside it.
install_go() {
    if apt_install golang-1.22-go; then
        ln -sf /usr/lib/go-1.22/bin/go /usr/local/bin/go
    else
        apt_install golang-go
    fi
}
right_go() { "$tilecheck" init go "$1" >/dev/null; }

install_rust() { apt_install rustc gcc; }
right_rust() {
    cat >"$1/solution.rs" <<'END'
fn move_0x800<const N: usize>(g: &mut [[String; N]; N], direction: &str) {
    for line in 0..N {
        let place = |steps: usize| match direction {
            "left" => (line, steps),
            "right" => (line, N - 1 - steps),
            "up" => (steps, line),
            _ => (N - 1 - steps, line),
        };
        let cells = (0..N).map(place).map(|(r, c)| std::mem::take(&mut g[r][c]));
        let tiles: Vec<String> = cells.filter(|cell| !cell.is_empty()).collect();
        let mut tiles = tiles.into_iter().peekable();
        for (r, c) in (0..N).map(place) {
            g[r][c] = tiles.next().unwrap_or_default();
            if let Some(twin) = tiles.next_if_eq(&g[r][c]) {
                g[r][c] = format!("{:#x}", 2 * u64::from_str_radix(&twin[2..], 16).unwrap());
            }
        }
    }
}
END
}

apt_install() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"
}

tilecheck=$(dirname "$0")/tilecheck
chmod +x "$tilecheck"
if ! "$tilecheck" --version; then
    echo "The tilecheck in this bundle does not run here. Replace it with a static one, built on" >&2
    echo "x86-64 Linux with: RUSTFLAGS='-C target-feature=+crt-static' \\" >&2
    echo "  cargo build --release --target x86_64-unknown-linux-gnu" >&2
    exit 1
fi

samples=$(mktemp -d)
trap 'rm -rf "$samples"' EXIT
passes() { "$tilecheck" grade "$samples/$1" --sandbox --sizes 3; }

for language in $languages; do
    if ! declare -F "install_$language" >/dev/null; then
        echo "setup.sh knows no language called $language." >&2
        exit 1
    fi
    mkdir -p "$samples/$language"
    "right_$language" "$samples/$language"
    if passes "$language" 2>/dev/null; then
        continue
    fi
    "install_$language"
    if ! passes "$language"; then
        echo "A right submission in $language does not pass here, so no student's would." >&2
        exit 1
    fi
done
