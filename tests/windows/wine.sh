#!/bin/sh
# Runs check.py on Windows' Python under Wine, in a copy of the checkout. Everything goes in .wine.
set -eu

for program in wine micromamba x86_64-w64-mingw32-ld; do
    command -v $program >/dev/null && continue
    echo "$program is missing. Install micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64." >&2
    exit 1
done

python=$PWD/.wine/python
copy="$PWD/.wine/Club de dominó" # People's folders have spaces and accents.
export LC_ALL=C.UTF-8 WINEPREFIX="$PWD/.wine/prefix" WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree=;mshtml=" # Wine would offer to download these.

if [ ! -f .wine/prepared ]; then
    micromamba create --yes --quiet --prefix "$python" --platform win-64 --channel conda-forge python=3.11
    wine winecfg /v win10
    wineserver --wait
    libraries=$WINEPREFIX/drive_c/windows/system32
    # Wine 8 lacks parts of the C runtime that NumPy calls, and the name by which Rust gets random bytes.
    cp "$python/ucrtbase.dll" "$libraries"
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >.wine/random.def
    x86_64-w64-mingw32-ld --shared --entry 0 .wine/random.def -o "$libraries/bcryptprimitives.dll"
    touch .wine/prepared
fi

mkdir -p "$copy"
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read | tar -x -C "$copy"
cd "$copy"
unset PYTHONPATH PYTHONDONTWRITEBYTECODE
rm -f passed
# Python cannot start under Wine with a file for a standard stream, so the output goes through a pipe.
: | {
    WINEDLLOVERRIDES="$WINEDLLOVERRIDES;*ucrtbase=native" \
        wine "$python/python.exe" tests/windows/check.py "$@" && touch passed
    wineserver --kill || true
} 2>&1 | cat
[ -f passed ]
