#!/bin/bash
# Goes back to the release that the last upgrade replaced. Running it again goes forward.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
# shellcheck source=install/common.sh
. "$here/common.sh"
# shellcheck source=install/releases.sh
. "$here/releases.sh"

case $* in
"") ;;
-h | --help) usage "sudo $PREFIX/go-back.sh" ;;
*) fail "it takes no arguments" ;;
esac
require_root
[[ -d $PREFIX/previous ]] || fail "there is no earlier release to go back to"
switch_to "$(readlink "$PREFIX/previous")"
echo "$("$PREFIX/current/bin/dicetray" --version) is back."
