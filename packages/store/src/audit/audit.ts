import { describeEvent, upcast, type Actor, type DomainEvent } from "@checkweigh/domain";
import type { Audit, AuditKind, AuditRow } from "@checkweigh/engine";
import { storable } from "../database/columns";
import type { Database } from "../database/connect";
import { newestFirst, pageOf, sql, type Listed } from "../screens/paging";

interface Found extends Listed {
  kind: AuditKind;
  actor: string;
  stream: string | null;
  schema: number;
}

const ABOUT_SETUP = sql`('repo.connected', 'repo.disconnected', 'repo.shadowStarted', 'repo.shadowEnded')`;

// One action writes several events, and these only accompany the one that says what was done. A dismissal has no other.
const IS_COMPANION = sql`(
  type IN ('step.superseded', 'step.leased', 'item.idle', 'issue.amended')
  OR (type = 'inbox.answered' AND payload NOT LIKE '%"verb":"dismiss"%')
)`;

// The condition on `actor` is word for word that of the index events_by_people.
const trail = sql`(
  SELECT 'e' || lpad(cursor::text, 16, '0') AS id, at::timestamptz AS time,
    CASE WHEN type IN ${ABOUT_SETUP} THEN 'setup' ELSE 'work' END AS kind, actor, payload AS data, stream, schema
  FROM events WHERE actor LIKE '%"kind":"person"%' AND NOT ${IS_COMPANION}
  UNION ALL
  SELECT 'a' || lpad(id::text, 16, '0'), at, kind, actor, text, NULL, 0 FROM audit
) AS trail`;

export function audit(db: Database): Audit {
  return {
    async audit({ actor, kind, text }) {
      await db.auditEntry.create({
        data: { at: new Date(), actor: storable(actor), kind, text: storable(text) },
      });
    },
    async auditTrail(filter) {
      const page = newestFirst(sql`time`, sql`id`, filter, [filter.kind && sql`kind = ${filter.kind}`]);
      return pageOf(await db.$queryRaw<Found[]>`SELECT * FROM ${trail} ${page}`, filter, rowOf);
    },
  };
}

function rowOf({ id, time, kind, actor, data, stream, schema }: Found): AuditRow {
  const row = { id, at: time.toISOString(), kind, stream };
  if (stream === null) return { ...row, actor, text: data };
  const event = upcast(JSON.parse(data) as DomainEvent, schema);
  return { ...row, actor: (JSON.parse(actor) as Actor).name, text: describeEvent(event) };
}
