// Who gets an agent or the turn to merge, and who is woken for one. These run in Postgres, inside the statement that
// appends. After a change here, run: npm run migration -w @checkweigh/store -- NAME
import type { IssueStage, ItemKindName, WaitReason } from "@checkweigh/domain";

/** Typed, so that renaming one of these words in the domain fails to compile here. */
function quoted<Word extends string>(...words: NoInfer<Word>[]): string {
  return words.map((word) => `'${word}'`).join(", ");
}

const ISSUE = quoted<ItemKindName>("issue");
const AGENT = quoted<WaitReason>("agent");
const TURN = quoted<WaitReason>("turn");
/** The agent has finished, and the work has not merged. */
const UNMERGED_STAGES = quoted<IssueStage>("landed", "bundled");
/** Waits that back-pressure does not count. It counts every other, those for a proof or a train too. */
const AUTOMATIC_WAITS = quoted<WaitReason>("firstCheck", "checks", "github", "mergeQueue", "turn");
const QUEUE_ORDER = `priority, "startedAt", number, id`;

const freeAgents = `
CREATE OR REPLACE FUNCTION free_agents() RETURNS SETOF text LANGUAGE sql STABLE AS $$
  SELECT id FROM agents WHERE "isActive" AND NOT EXISTS (SELECT FROM items WHERE agent = agents.id)
$$;`;

/** What back-pressure counts. */
const waitingForPeople = `
CREATE OR REPLACE FUNCTION waiting_for_people() RETURNS bigint LANGUAGE sql STABLE AS $$
  SELECT count(*) FROM items WHERE outcome IS NULL AND kind = ${ISSUE} AND stage IN (${UNMERGED_STAGES})
  AND "waitReason" NOT IN (${AUTOMATIC_WAITS})
$$;`;

/**
 * The queued items that may have an agent, in order: those that neither back-pressure nor their repository's limit
 * keeps back. `_asking` is counted among them, whether or not it has joined the queue.
 */
const lineForAgents = `
CREATE OR REPLACE FUNCTION line_for_agents(_asking items) RETURNS TABLE (id text, place bigint) LANGUAGE sql STABLE AS $$
  WITH queued AS (
    SELECT id, repo, number, priority, "startedAt", "agentLimit", "maxWaiting" FROM items
    WHERE outcome IS NULL AND "waitReason" = ${AGENT} AND id IS DISTINCT FROM _asking.id
    UNION ALL
    SELECT _asking.id, _asking.repo, _asking.number, _asking.priority, _asking."startedAt", _asking."agentLimit", _asking."maxWaiting"
    WHERE _asking.id IS NOT NULL
  ), busy AS (
    SELECT repo, count(*) AS agents FROM items WHERE agent IS NOT NULL AND id IS DISTINCT FROM _asking.id GROUP BY repo
  ), ranked AS (
    SELECT queued.*, coalesce(agents, 0) + row_number() OVER (PARTITION BY repo ORDER BY ${QUEUE_ORDER}) AS nth
    FROM queued LEFT JOIN busy USING (repo) WHERE "maxWaiting" IS NULL OR "maxWaiting" > (SELECT waiting_for_people())
  )
  SELECT id, row_number() OVER (ORDER BY ${QUEUE_ORDER}) FROM ranked WHERE nth <= coalesce("agentLimit", nth)
$$;`;

/** The lease that an item's new row claims and may not have, `agent` or `turn`, or null. */
const refusedLease = `
CREATE OR REPLACE FUNCTION refused_lease(_now items) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM items WHERE agent = _now.agent AND id <> _now.id) THEN
    RETURN 'agent';
  ELSIF _now.agent IS NOT NULL AND _now."agentLimit" IS NOT NULL
    AND NOT EXISTS (SELECT FROM items WHERE id = _now.id AND agent IS NOT NULL)
    AND _now."agentLimit" <= (SELECT count(*) FROM items WHERE repo = _now.repo AND agent IS NOT NULL) THEN
    RETURN 'agent';
  ELSIF EXISTS (SELECT FROM items WHERE turn = _now.turn AND id <> _now.id) THEN
    RETURN 'turn';
  END IF;
  RETURN NULL;
END $$;`;

/**
 * After an item's row or the fleet has changed, wakes those who can now have an agent or the turn. An item that starts
 * to wait is woken too if there is room, since the room may have come after it looked.
 */
const wakeNextInLine = `
CREATE OR REPLACE FUNCTION wake_next_in_line(_was items, _now items, _fleet_changed boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  _moved boolean := (_was."waitReason", _was.priority, _was.outcome) IS DISTINCT FROM (_now."waitReason", _now.priority, _now.outcome);
BEGIN
  IF (_fleet_changed OR _was.agent IS DISTINCT FROM _now.agent
      OR (_moved AND (${AGENT} IN (_was."waitReason", _now."waitReason") OR _was.stage IN (${UNMERGED_STAGES}))))
    AND EXISTS (SELECT FROM free_agents())
  THEN
    INSERT INTO outbox (target) SELECT id FROM line_for_agents(NULL) WHERE place <= (SELECT count(*) FROM free_agents()) ORDER BY place;
  END IF;
  IF _was.turn IS DISTINCT FROM _now.turn OR (_moved AND ${TURN} IN (_was."waitReason", _now."waitReason")) THEN
    INSERT INTO outbox (target) SELECT id FROM items
    WHERE outcome IS NULL AND "waitReason" = ${TURN} AND repo = _now.repo AND NOT EXISTS (SELECT FROM items WHERE turn = _now.repo)
    ORDER BY ${QUEUE_ORDER} LIMIT 1;
  END IF;
END $$;`;

/** Each comes after those that it calls. */
export const QUEUE_FUNCTIONS = [freeAgents, waitingForPeople, lineForAgents, refusedLease, wakeNextInLine];
