import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { keepPort } from "../folder/ports";
import { supervise, type Child, type Supervision } from "../process/supervise";
import { findTemporal } from "./find";

export interface Temporal extends Child {
  address: string;
  uiUrl: string;
}

const dynamicConfig = [
  "frontend.enableServerVersionCheck=false",
  // The default of 20 adds about 50 ms to each activity.
  "history.transferProcessorMaxPollRPS=1000",
  // A worker takes an activity in the reply to the workflow task that schedules it, which saves a round trip.
  "system.enableActivityEagerExecution=true",
  // By default no timer fires within a second, to allow for skew between hosts. Here there is one.
  'history.timerProcessorMaxTimeShift="100ms"',
];

/** A power cut may then lose the last moments. Every decision is in Postgres, so that costs only a repeat. */
const pragmas = ["journal_mode=WAL", "synchronous=NORMAL"];

/** SQLite lets in one writer at a time, so further threads mostly wait. These save a sixth of its processor time. */
const goRuntime = { GOMAXPROCS: "1", GOGC: "200" };

/** Runs Temporal's single-binary server and its UI on loopback, on a SQLite file in `dir`. */
export async function startTemporal(options: Supervision & { namespace?: string }): Promise<Temporal> {
  const command = await findTemporal(options);
  const home = join(options.dir, "temporal");
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const port = await keepPort(options.dir, "temporal");
  const uiPort = await keepPort(options.dir, "temporal-ui");
  const child = await supervise(
    {
      name: "temporal",
      command,
      args: [
        ...["server", "start-dev", "--ip", "127.0.0.1", "--port", String(port), "--ui-port", String(uiPort)],
        ...["--db-filename", join(home, "temporal.db")],
        ...pragmas.flatMap((pragma) => ["--sqlite-pragma", pragma]),
        ...(options.namespace ? ["--namespace", options.namespace] : []),
        ...dynamicConfig.flatMap((value) => ["--dynamic-config-value", value]),
      ],
      env: { PATH: process.env.PATH, HOME: home, TEMPORAL_VERSION_CHECK_DISABLED: "1", ...goRuntime },
      ready: /UI: +http/,
      stopMs: 3000,
    },
    options,
  );
  return { ...child, address: `127.0.0.1:${port}`, uiUrl: `http://127.0.0.1:${uiPort}` };
}
