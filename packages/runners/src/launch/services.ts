import type { Launch } from "@checkweigh/engine";

const READY_SECONDS = 60;

// Forked twice, so that a program which waits for all its children does not wait for a service.
const SCRIPT = `required=$1 count=$2
shift 2
while [ "$count" -gt 0 ]; do
  count=$((count - 1)) log="$TMPDIR/service-$count.log"
  ( (sh -c "$1" || : >"$log.failed") </dev/null >"$log" 2>&1 & )
  deadline=$(($(date +%s) + ${READY_SECONDS}))
  until sh -c "$2" </dev/null >/dev/null 2>&1; do
    if [ -e "$log.failed" ] || [ "$(date +%s)" -ge "$deadline" ]; then
      { tail -n 30 "$log"; printf 'This service failed, or was not ready within ${READY_SECONDS} s: %s\\n' "$1"; } >&2
      [ "$required" = no ] || exit 1
      break
    fi
    sleep 0.1
  done
  shift 2
done
exec "$@"`;

/**
 * Starts each service in turn and waits for it, and then runs `argv`. They are part of its process tree, and end with
 * it. Unless they are `required` it runs even without one, as an agent must that has broken a service.
 */
export function besideServices(
  argv: string[],
  services: NonNullable<Launch["services"]>,
  required: boolean,
): string[] {
  if (services.length === 0) return argv;
  const commands = services.flatMap(({ run, ready }) => [run, ready]);
  return [
    "/bin/sh",
    "-c",
    SCRIPT,
    "services",
    required ? "yes" : "no",
    String(services.length),
    ...commands,
    ...argv,
  ];
}
