import {
  alarmKey,
  ALARMS,
  alarmStream,
  clip,
  ERROR_PATIENCE,
  type Alarms,
  type AlarmSource,
} from "@checkweigh/domain";
import { messageOf, type Engine } from "../engine";
import { send } from "../log/send";
import { Unavailable } from "../ports/failures";
import { wellFormed } from "../run/mask";

type Log = Pick<Engine, "store" | "clock" | "onFault">;

const MAX_CAUSE = 1000;

export async function loadAlarms({ store }: Pick<Engine, "store">): Promise<Alarms> {
  return (await store.load(alarmStream, ALARMS)).state;
}

/** Puts a source in the inbox once it has failed for `patienceMs`. Never throws: the database may be what fails. */
export async function noteFailure(
  log: Log,
  source: AlarmSource,
  error: unknown,
  patienceMs = ERROR_PATIENCE,
): Promise<void> {
  const cause = wellFormed(clip(messageOf(error), MAX_CAUSE));
  const lastsUntil = error instanceof Unavailable ? error.retryAt : null;
  await send(log, alarmStream, ALARMS, { type: "fail", source, cause, patienceMs, lastsUntil }).catch(
    (failure: unknown) => log.onFault?.(failure, ALARMS),
  );
}

/** `known` saves a read, where the caller has loaded the alarms already. */
export async function noteRecovery(log: Log, source: AlarmSource, known?: Alarms): Promise<void> {
  if (!known || known[alarmKey(source)]) await send(log, alarmStream, ALARMS, { type: "recover", source });
}

/** Gives a worker's repeated job an alarm. A job that works costs no query, but the first time. */
export function withAlarm(log: Log, name: string, job: () => Promise<unknown>): () => Promise<void> {
  const source = { about: "chore", name } as const;
  let mayBeFailing = true;
  return async () => {
    try {
      await job();
    } catch (error) {
      mayBeFailing = true;
      await noteFailure(log, source, error);
      throw error;
    }
    if (mayBeFailing) await noteRecovery(log, source);
    mayBeFailing = false;
  };
}
