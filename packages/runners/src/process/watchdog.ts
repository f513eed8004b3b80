import { MARK_VARIABLE } from "./process-tree";

const listMarked =
  process.platform === "linux"
    ? `grep -lsF "$mark" /proc/[0-9]*/environ | cut -d/ -f3`
    : `ps -axEww -o pid=,command= | while read -r pid rest; do case $rest in *"$mark"*) echo $pid;; esac; done`;

// The sweep runs unmarked, or it would find itself. It stays in the group, so `kill 0` cannot hit a reused id.
const sweep = `mark=$(cat)
for round in 1 2 3 4 5; do
  pids=$(${listMarked})
  [ -n "$pids" ] || break
  kill -KILL $pids
done
kill -KILL 0`;

// Forked twice, so that a program which waits for all its children does not wait for the watchdog.
const script = `( (
  trap '' HUP INT TERM
  read -r _ <&3
  mark="${MARK_VARIABLE}=$${MARK_VARIABLE}"
  unset ${MARK_VARIABLE}
  PATH=/usr/bin:/bin:$PATH
  exec /bin/sh -c "$1" <<END
$mark
END
) </dev/null >/dev/null 2>&1 4>&- & )
shift
exec "$@" 3<&-`;

/**
 * Arguments for `/bin/sh` that run `argv` beside a watchdog. The watchdog waits on descriptor 3, which the
 * kernel closes however the worker dies, and then kills the process group and every marked process.
 */
export function underWatchdog(argv: string[]): string[] {
  return ["-c", script, "checkweigh-watchdog", sweep, ...argv];
}
