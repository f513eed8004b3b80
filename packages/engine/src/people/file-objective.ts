import {
  isAfter,
  issueId,
  issueStream,
  lastMarkerOf,
  MINUTE,
  objectiveId,
  objectiveStream,
  outcomeOf,
  plus,
  SECOND,
  type ObjectiveIntent,
  type ObjectiveState,
} from "@checkweigh/domain";
import { lagOf, type Engine } from "../engine";
import { send } from "../log/send";
import { paceWrite } from "../loop/pace";
import { Refused, Unavailable } from "../ports/failures";
import type { PersonActor } from "./person";

/** For this long, the same text names the issue that it filed. After that it is a new request, such as a weekly chore. */
const REPEAT_WINDOW = 10 * MINUTE;
/** The longest that a write can take to reach the forge and be answered. */
const WRITE_TIME = MINUTE;
/** How often, and how far apart, a submission looks for the issue that another has sent. */
const LOOKS = 5;
const LOOK_INTERVAL = SECOND;

export interface Objective {
  repo: string;
  title: string;
  body: string;
}

/** Files the objective's issue once, however often it is submitted, and returns its number. */
export async function fileObjective(
  engine: Engine,
  actor: PersonActor,
  objective: Objective,
): Promise<number> {
  const { store, clock, ids } = engine;
  const { repo, title, body } = objective;
  const forge = engine.forge.repo(repo);
  const id = objectiveId(repo, body);
  const tell = (intent: ObjectiveIntent) => send(engine, objectiveStream, id, intent, actor);

  async function write(marker: string): Promise<number> {
    try {
      return await forge.createIssue({
        title,
        body: `${markerLine(marker)}\n\n${body}`,
        labels: [],
        parent: null,
      });
    } catch (error) {
      if (hadNoEffect(error)) await tell({ type: "recordRefusal", marker, message: error.message });
      throw error;
    }
  }

  async function filed(marker: string, issue: number): Promise<number> {
    await tell({ type: "recordIssue", marker, issue });
    return issue;
  }

  for (let looks = 1; ; looks += 1) {
    const { state } = await store.load(objectiveStream, id);
    if (state.status === "filed" && (await isRepeat(engine, repo, state))) return state.issue;
    if (state.status === "sent") {
      // The time is taken first: only a read that began after the lag shows that the write is not coming.
      const settled = plus(state.at, WRITE_TIME + lagOf(engine));
      const mayArrive = isAfter(settled, clock.now());
      const found = (await forge.recentIssues()).find(
        (issue) =>
          issue.byViewer && issue.state === "open" && issue.body.startsWith(markerLine(state.marker)),
      );
      if (found) return filed(state.marker, found.number);
      if (mayArrive && looks >= LOOKS) {
        const message = `This objective was sent to the forge a moment ago, and its issue may yet appear. Try again after ${settled}.`;
        throw new Unavailable(message, settled);
      }
      if (mayArrive) {
        await clock.sleep(LOOK_INTERVAL);
        continue;
      }
    }

    const notBefore = await paceWrite(engine);
    if (notBefore)
      throw new Unavailable(
        `The limit on writes to the forge is reached. Try again after ${notBefore}.`,
        notBefore,
      );
    const marker = ids.next();
    const { refusal } = await tell({ type: "send", marker, after: lastMarkerOf(state) });
    if (!refusal) return filed(marker, await write(marker));
  }
}

/** The space keeps it from reading as a phase's marker, should someone make this issue a sub-issue. */
function markerLine(marker: string): string {
  return `<!-- checkweigh:objective ${marker} -->`;
}

/** A rate limit turns a write away as surely as a refusal does. */
function hadNoEffect(error: unknown): error is Error {
  return error instanceof Refused || (error instanceof Unavailable && error.retryAt !== null);
}

async function isRepeat(
  { store, clock }: Engine,
  repo: string,
  { at, issue }: Extract<ObjectiveState, { status: "filed" }>,
): Promise<boolean> {
  if (isAfter(clock.now(), plus(at, REPEAT_WINDOW))) return false;
  const outcome = outcomeOf((await store.load(issueStream, issueId(repo, issue))).state);
  return outcome === null || outcome === "unstarted";
}
