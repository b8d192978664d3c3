#!/bin/sh
# Starts the bot. Its home is the working directory; its code is next to this script.
set -eu

code=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

if [ ! -f "$code/dist/main.js" ]; then
  if [ -n "${P_SERVER_UUID:-}" ]; then
    echo 'Kode bot tidak lengkap. Tekan Settings > Reinstall Server; datamu tidak akan hilang.' >&2
    echo "The bot's code is incomplete. Press Settings > Reinstall Server; your data stays." >&2
    exit 1
  fi
  node "$code/scripts/prepare.js"
fi

# A panel's /tmp holds 100 MB and counts as memory. The bot empties this folder once it knows that it runs alone.
export TMPDIR="$PWD/scratch/tmp"
(umask 077 && mkdir -p data/baileys_auth data/media data/generated data/workspaces data/backups "$TMPDIR")

# One Node start answers both questions: the sandbox's flags, then a colon, then the bot's own.
accepted=$(node -p '
  const known = (...flags) => flags.filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));
  const permission = known("--permission", "--experimental-permission").slice(0, 1);
  [...permission, ...known("--no-experimental-sqlite")].join(" ") + ":" + known("--disable-sigusr1").join(" ")
' </dev/null)
export NODE_PERMISSION_FLAGS="${accepted%:*}"
flags=${accepted#*:}

# Half of the allowance goes to the heap; the rest is for native memory and members' programs. 0 means unlimited.
case ${SERVER_MEMORY:-0} in
  0* | *[!0-9]*) ;;
  *)
    heap=$((SERVER_MEMORY / 2))
    flags="$flags --max-old-space-size=$((heap < 128 ? 128 : heap))"
    ;;
esac

# shellcheck disable=SC2086 # $flags is a list
exec node $flags "$code/dist/main.js"
