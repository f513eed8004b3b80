-- AlterTable
ALTER TABLE "items" ADD COLUMN "standing" TEXT;

-- This stands in until the item's stream is rebuilt. `data` is text, since jsonb refuses a NUL in a title.
UPDATE items SET standing = CASE
  WHEN "waitReason" = 'hold' THEN 'held'
  WHEN outcome = 'closed' THEN 'calledOff'
  WHEN outcome = 'unstarted' THEN 'notStarted'
  WHEN "waitReason" = 'parked' THEN 'stopped'
  ELSE coalesce(outcome, stage)
END;
UPDATE items SET data = '{"standing":' || to_json(standing)::text || ',' || substr(data, 2);
ALTER TABLE "items" ALTER COLUMN "standing" SET NOT NULL;

-- AlterTable
ALTER TABLE "steps" ADD COLUMN "hash" TEXT NOT NULL DEFAULT '';
ALTER TABLE "steps" ALTER COLUMN "hash" DROP DEFAULT;

-- CreateIndex
CREATE INDEX "items_standing_updatedAt_kind_idx" ON "items"("standing", "updatedAt", "kind");

-- CreateIndex
CREATE INDEX "steps_hash_idx" ON "steps"("hash");

CREATE OR REPLACE FUNCTION share_of(_step steps) RETURNS SETOF hourly_totals LANGUAGE sql STABLE AS $$
  SELECT date_trunc('hour', _step."plannedAt", 'UTC'), '', 0, 1, (_step.status NOT IN ('mended', 'unverified', 'diverged'))::int, 0, 0, 0, 0, 0
  WHERE _step.status IN ('verified', 'overtaken', 'runFailed', 'runStopped', 'testsFailed', 'mended', 'unverified', 'diverged')
$$;

-- A worker rebuilds these streams, from the last that was queued.
INSERT INTO outbox (target, channel) SELECT stream, 'rebuild' FROM items ORDER BY outcome IS NULL, "updatedAt";
