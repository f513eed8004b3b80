import { createHash } from "node:crypto";
import type { DomainEvent, Recorded, Stream } from "@checkweigh/domain";
import { Conflict, type Append, type Loaded, type OperationsStore, type Store } from "@checkweigh/engine";
import { partly } from "./partial";
import { Tables } from "./tables";

const WAITS_FOR_MACHINES = ["firstCheck", "checks", "github", "mergeQueue", "turn"];

export type Commit = (recorded: Omit<Recorded, "cursor">, before: unknown, after: unknown) => void;

/** The store in memory. `onCommit` is told of each event, with the stream's state on either side of it. */
export function memoryStore(
  tables = new Tables(),
  onCommit: Commit = () => undefined,
): Store & OperationsStore {
  const states = new Map<string, unknown[]>();
  const blobs = new Map<string, Uint8Array>();
  const cursors = new Map<string, string>();

  function statesOf<State>(stream: { initialState(id: string): State }, id: string): State[] {
    if (!states.has(id)) states.set(id, [stream.initialState(id)]);
    return states.get(id) as State[];
  }

  async function append<State, Event extends DomainEvent>(
    stream: Stream<State, never, Event>,
    id: string,
    { version, events, at, actor }: Append<Event>,
  ): Promise<Loaded<State>> {
    const past = statesOf(stream, id);
    if (version !== past.length - 1) throw new Conflict(`${id} has changed since it was read.`);
    let state = past[version] as State;
    const changes = (JSON.parse(JSON.stringify(events)) as Event[]).map((event, index) => {
      const recorded = { stream: id, version: version + index + 1, at, actor, event };
      const before = state;
      state = stream.evolve(before, event, { at, actor });
      return { recorded, before, after: state, projection: stream.project(before, state, recorded) };
    });
    tables.write(
      id,
      changes.map(({ projection }) => projection),
    );
    for (const { recorded, before, after } of changes) {
      past.push(after);
      onCommit(recorded, before, after);
    }
    return { state, version: past.length - 1 };
  }

  return partly<Store & OperationsStore>("Store", {
    append,
    async load<State>(stream: { initialState(id: string): State }, id: string, upTo = Infinity) {
      const past = statesOf(stream, id);
      const version = Math.min(upTo, past.length - 1);
      return { state: past[version] as State, version };
    },
    async putBlob(item, bytes) {
      const name = createHash("sha256").update(bytes).digest("hex");
      blobs.set(`${item} ${name}`, bytes);
      return name;
    },
    async getBlob(item, name) {
      const bytes = blobs.get(`${item} ${name}`);
      if (!bytes) throw new Error(`${item} has no blob ${name}.`);
      return bytes;
    },
    wake: async (targets) => tables.wake(targets),
    putOffWake: async (_repo, item) => tables.putOffWake(item),
    wakePutOff: async () => tables.wakePutOff(),
    async relay(deliver) {
      const ids = tables.takeOutbox();
      try {
        if (ids.length > 0) await deliver(ids);
      } catch (error) {
        tables.wake(ids.map((id) => ({ id })));
        throw error;
      }
      return ids.length;
    },
    offerAgent: async (item) => tables.offerAgent(item),
    isTurnFree: async (repo) => tables.isTurnFree(repo),
    transitionRecord: async (repo, transition) => tables.transitionRecord(repo, transition),
    unfinishedItems: async ({ repo, waitingFor, numbers } = {}) =>
      tables
        .unfinished()
        .filter(
          (row) =>
            (!repo || row.repo === repo) &&
            (waitingFor?.some((reason) => reason === row.waitReason) ?? true) &&
            (numbers?.some((number) => number === row.number || number === row.pull) ?? true),
        ),
    repos: async (which) =>
      [...tables.repos.values()].filter((row) => which === "all" || !row.disconnectedBy),
    inbox: async () => [...tables.inbox.values()].flat().map((entry) => ({ ...entry, title: null })),
    inboxEntry: async (id) => tables.entries.get(id) ?? null,
    pollCursor: async (repo) => cursors.get(repo) ?? null,
    savePollCursor: async (repo, cursor) => void cursors.set(repo, cursor),
    countWaitingForPeople: async () =>
      tables
        .unfinished()
        .filter(
          ({ stage, waitReason }) =>
            stage === "landed" && waitReason && !WAITS_FOR_MACHINES.includes(waitReason),
        ).length,
    workers: async (since) => [...tables.workers.values()].filter(({ seenAt }) => seenAt >= since),
    personWith: async ({ login }) => (login === "maintainer" ? { name: login, role: "admin" } : null),
    secrets: async () => ({}),
    secretNames: async () => [],
    // No invariant reads a transcript.
    appendTranscript: async () => undefined,
  });
}
