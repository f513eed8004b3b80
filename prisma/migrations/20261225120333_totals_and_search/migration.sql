-- DropIndex
DROP INDEX "diffs_field_at_idx";

-- DropIndex
DROP INDEX "items_stage_updatedAt_idx";

-- CreateTable
CREATE TABLE "hourly_totals" (
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "runner" TEXT NOT NULL,
    "usd" DECIMAL NOT NULL,
    "judged" INTEGER NOT NULL,
    "asPredicted" INTEGER NOT NULL,
    "merged" INTEGER NOT NULL,
    "cycleMs" DECIMAL NOT NULL,
    "agentMs" DECIMAL NOT NULL,
    "checksMs" DECIMAL NOT NULL,
    "peopleMs" DECIMAL NOT NULL,

    CONSTRAINT "hourly_totals_pkey" PRIMARY KEY ("hour","runner")
);

-- CreateIndex
CREATE INDEX "diffs_field_at_weight_step_idx" ON "diffs"("field", "at", "weight", "step");

-- CreateIndex
CREATE INDEX "items_stage_updatedAt_kind_idx" ON "items"("stage", "updatedAt", "kind");

-- What one row adds to its hour, if anything.
CREATE FUNCTION share_of(_item items) RETURNS SETOF hourly_totals LANGUAGE sql STABLE AS $$
  SELECT date_trunc('hour', _item."updatedAt", 'UTC'), '', 0, 0, 0, 1,
    round(date_part('epoch', _item."updatedAt" - _item."startedAt") * 1000),
    coalesce(_item."agentMs", 0), coalesce(_item."checksMs", 0), coalesce(_item."peopleMs", 0)
  WHERE _item.kind = 'issue' AND _item.stage = 'merged' AND _item.outcome = 'merged'
$$;

CREATE FUNCTION share_of(_step steps) RETURNS SETOF hourly_totals LANGUAGE sql STABLE AS $$
  SELECT date_trunc('hour', _step."plannedAt", 'UTC'), '', 0, 1, (_step.status IN ('verified', 'overtaken'))::int, 0, 0, 0, 0, 0
  WHERE _step.status IN ('verified', 'overtaken', 'unverified', 'diverged')
$$;

CREATE FUNCTION share_of(_run runs) RETURNS SETOF hourly_totals LANGUAGE sql STABLE AS $$
  SELECT date_trunc('hour', _run."startedAt", 'UTC'), _run.runner, _run.usd, 0, 0, 0, 0, 0, 0, 0
  WHERE _run.runner IS NOT NULL
$$;

CREATE FUNCTION add_share(_share hourly_totals, _sign int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO hourly_totals VALUES (_share.hour, _share.runner, 0, 0, 0, 0, 0, 0, 0, 0) ON CONFLICT DO NOTHING;
  UPDATE hourly_totals SET
    usd = usd + _sign * _share.usd,
    judged = judged + _sign * _share.judged,
    "asPredicted" = "asPredicted" + _sign * _share."asPredicted",
    merged = merged + _sign * _share.merged,
    "cycleMs" = "cycleMs" + _sign * _share."cycleMs",
    "agentMs" = "agentMs" + _sign * _share."agentMs",
    "checksMs" = "checksMs" + _sign * _share."checksMs",
    "peopleMs" = "peopleMs" + _sign * _share."peopleMs"
  WHERE hour = _share.hour AND runner = _share.runner;
END $$;

-- A row is changed by deleting and inserting it, so those are the only two cases.
CREATE FUNCTION keep_totals() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    PERFORM add_share(share, 1) FROM share_of(NEW) AS share;
  ELSE
    PERFORM add_share(share, -1) FROM share_of(OLD) AS share;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER keep_totals AFTER INSERT OR DELETE ON items FOR EACH ROW EXECUTE FUNCTION keep_totals();
CREATE TRIGGER keep_totals AFTER INSERT OR DELETE ON steps FOR EACH ROW EXECUTE FUNCTION keep_totals();
CREATE TRIGGER keep_totals AFTER INSERT OR DELETE ON runs FOR EACH ROW EXECUTE FUNCTION keep_totals();

CREATE FUNCTION recount_totals() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM log_head FOR UPDATE;
  DELETE FROM hourly_totals;
  INSERT INTO hourly_totals
  SELECT hour, runner, sum(usd), sum(judged), sum("asPredicted"), sum(merged), sum("cycleMs"), sum("agentMs"), sum("checksMs"), sum("peopleMs")
  FROM (
    SELECT share.* FROM items, share_of(items) AS share
    UNION ALL SELECT share.* FROM steps, share_of(steps) AS share
    UNION ALL SELECT share.* FROM runs, share_of(runs) AS share
  ) AS shares GROUP BY hour, runner;
END $$;

SELECT recount_totals();

-- Without the extension a search gives the same rows, and reads them all to find a rare word.
-- Prisma passes over an index with a condition, so it sees no drift either way.
DO $$ BEGIN
  CREATE EXTENSION IF NOT EXISTS pg_trgm;
  CREATE INDEX steps_by_trigram ON steps USING gin (search gin_trgm_ops) WITH (gin_pending_list_limit = 256) WHERE search IS NOT NULL;
  CREATE INDEX items_by_trigram ON items USING gin (search gin_trgm_ops) WITH (gin_pending_list_limit = 256) WHERE search IS NOT NULL;
EXCEPTION WHEN undefined_file OR feature_not_supported OR insufficient_privilege OR undefined_object THEN
  NULL;
END $$;
