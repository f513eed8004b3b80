-- CreateTable
CREATE TABLE "events" (
    "cursor" BIGINT NOT NULL,
    "stream" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "schema" INTEGER NOT NULL,
    "at" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "payload" TEXT NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("cursor")
);

-- CreateTable
CREATE TABLE "log_head" (
    "id" INTEGER NOT NULL,
    "cursor" BIGINT NOT NULL,

    CONSTRAINT "log_head_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "checkpoints" (
    "stream" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "format" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    CONSTRAINT "checkpoints_pkey" PRIMARY KEY ("stream","version")
);

-- CreateTable
CREATE TABLE "outbox" (
    "id" BIGSERIAL NOT NULL,
    "target" TEXT NOT NULL,
    "channel" TEXT NOT NULL DEFAULT 'wake',

    CONSTRAINT "outbox_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "items" (
    "id" TEXT NOT NULL,
    "stream" TEXT NOT NULL,
    "repo" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "number" BIGINT NOT NULL,
    "search" TEXT NOT NULL,
    "stage" TEXT NOT NULL,
    "outcome" TEXT,
    "agent" TEXT,
    "turn" TEXT,
    "waitReason" TEXT,
    "priority" DOUBLE PRECISION NOT NULL,
    "agentLimit" INTEGER,
    "maxWaiting" INTEGER,
    "watches" BIGINT[],
    "pull" BIGINT,
    "parent" BIGINT,
    "agentMs" DOUBLE PRECISION,
    "checksMs" DOUBLE PRECISION,
    "peopleMs" DOUBLE PRECISION,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "items_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "steps" (
    "id" TEXT NOT NULL,
    "stream" TEXT NOT NULL,
    "repo" TEXT NOT NULL,
    "transition" TEXT NOT NULL,
    "risk" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "search" TEXT NOT NULL,
    "plannedAt" TIMESTAMPTZ(3) NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "steps_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runs" (
    "id" TEXT NOT NULL,
    "stream" TEXT NOT NULL,
    "runner" TEXT,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "usd" DOUBLE PRECISION NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "diffs" (
    "id" TEXT NOT NULL,
    "stream" TEXT NOT NULL,
    "step" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "weight" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "diffs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "inbox" (
    "id" TEXT NOT NULL,
    "stream" TEXT NOT NULL,
    "isOpen" BOOLEAN NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "inbox_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "agents" (
    "id" TEXT NOT NULL,
    "stream" TEXT NOT NULL,
    "isActive" BOOLEAN NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'active',

    CONSTRAINT "agents_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "repos" (
    "id" TEXT NOT NULL,
    "stream" TEXT NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "repos_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "blobs" (
    "item" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "blobs_pkey" PRIMARY KEY ("item","name")
);

-- CreateTable
CREATE TABLE "transcript_lines" (
    "run" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "item" TEXT NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "transcript_lines_pkey" PRIMARY KEY ("run","line")
);

-- CreateTable
CREATE TABLE "poll_cursors" (
    "repo" TEXT NOT NULL,
    "cursor" TEXT NOT NULL,

    CONSTRAINT "poll_cursors_pkey" PRIMARY KEY ("repo")
);

-- CreateTable
CREATE TABLE "secrets" (
    "repo" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "secrets_pkey" PRIMARY KEY ("repo","name")
);

-- CreateTable
CREATE TABLE "audit" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actor" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "audit_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "users" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL DEFAULT 'viewer',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "userId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "accounts" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMPTZ(3),
    "refreshTokenExpiresAt" TIMESTAMPTZ(3),
    "scope" TEXT,
    "password" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "accounts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "verifications" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "verifications_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "api_tokens" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "api_tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "writes" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "writes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "workers" (
    "id" TEXT NOT NULL,
    "runners" TEXT NOT NULL,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "workers_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "writes_at_idx" ON "writes"("at");

-- CreateIndex
CREATE INDEX "outbox_channel_idx" ON "outbox"("channel");

-- CreateIndex
CREATE UNIQUE INDEX "events_stream_version_key" ON "events"("stream", "version");

-- CreateIndex
CREATE UNIQUE INDEX "items_agent_key" ON "items"("agent");

-- CreateIndex
CREATE UNIQUE INDEX "items_turn_key" ON "items"("turn");

-- CreateIndex
CREATE INDEX "items_stream_idx" ON "items"("stream");

-- CreateIndex
CREATE INDEX "items_updatedAt_id_idx" ON "items"("updatedAt", "id");

-- CreateIndex
CREATE INDEX "items_stage_updatedAt_idx" ON "items"("stage", "updatedAt");

-- CreateIndex
CREATE INDEX "items_outcome_repo_idx" ON "items"("outcome", "repo");

-- CreateIndex
CREATE INDEX "items_waitReason_priority_startedAt_id_idx" ON "items"("waitReason", "priority", "startedAt", "id");

-- CreateIndex
CREATE INDEX "steps_stream_idx" ON "steps"("stream");

-- CreateIndex
CREATE INDEX "steps_plannedAt_id_stream_status_risk_search_idx" ON "steps"("plannedAt", "id", "stream", "status", "risk", "search");

-- CreateIndex
CREATE INDEX "steps_status_plannedAt_idx" ON "steps"("status", "plannedAt");

-- CreateIndex
CREATE INDEX "steps_risk_plannedAt_idx" ON "steps"("risk", "plannedAt");

-- CreateIndex
CREATE INDEX "steps_repo_transition_plannedAt_idx" ON "steps"("repo", "transition", "plannedAt");

-- CreateIndex
CREATE INDEX "runs_stream_idx" ON "runs"("stream");

-- CreateIndex
CREATE INDEX "runs_startedAt_runner_usd_idx" ON "runs"("startedAt", "runner", "usd");

-- CreateIndex
CREATE INDEX "diffs_stream_idx" ON "diffs"("stream");

-- CreateIndex
CREATE INDEX "diffs_at_id_idx" ON "diffs"("at", "id");

-- CreateIndex
CREATE INDEX "diffs_field_at_idx" ON "diffs"("field", "at");

-- CreateIndex
CREATE INDEX "inbox_stream_idx" ON "inbox"("stream");

-- CreateIndex
CREATE INDEX "inbox_isOpen_since_idx" ON "inbox"("isOpen", "since");

-- CreateIndex
CREATE INDEX "transcript_lines_item_idx" ON "transcript_lines"("item");

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE UNIQUE INDEX "sessions_token_key" ON "sessions"("token");

-- CreateIndex
CREATE INDEX "sessions_userId_idx" ON "sessions"("userId");

-- CreateIndex
CREATE INDEX "accounts_userId_idx" ON "accounts"("userId");

-- CreateIndex
CREATE INDEX "verifications_identifier_idx" ON "verifications"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "api_tokens_hash_key" ON "api_tokens"("hash");

-- CreateIndex
CREATE INDEX "api_tokens_userId_idx" ON "api_tokens"("userId");

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The rest is not generated from schema.prisma.

INSERT INTO log_head (id, cursor) VALUES (1, 0);

CREATE FUNCTION keep_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' AND OLD.stream = current_setting('checkweigh.deleting', true) THEN
    RETURN OLD;
  END IF;
  RAISE EXCEPTION 'The event log is append-only: % is refused.', TG_OP
    USING HINT = 'To delete a finished item, run: checkweigh forget owner/repo#123';
END $$;

CREATE TRIGGER keep_rows BEFORE UPDATE OR DELETE ON events FOR EACH ROW EXECUTE FUNCTION keep_events();
CREATE TRIGGER keep_table BEFORE TRUNCATE ON events FOR EACH STATEMENT EXECUTE FUNCTION keep_events();

-- Takes the writers' lock, and tells whether the stream still ends at that cursor (0 if it is empty).
CREATE FUNCTION lock_stream(_stream text, _cursor bigint) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM log_head FOR UPDATE;
  RETURN _cursor = coalesce((SELECT cursor FROM events WHERE stream = _stream ORDER BY version DESC LIMIT 1), 0);
END $$;

-- Deleting and inserting needs no list of columns, and leaves an unchanged row untouched.
CREATE FUNCTION write_rows(_stream text, _rows jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE _row jsonb;
BEGIN
  FOR _row IN SELECT jsonb_array_elements(_rows->'items') LOOP
    DELETE FROM items WHERE id = _row->>'id' AND data <> _row->>'data';
    INSERT INTO items SELECT * FROM jsonb_populate_record(NULL::items, _row) ON CONFLICT (id) DO NOTHING;
  END LOOP;
  FOR _row IN SELECT jsonb_array_elements(_rows->'steps') LOOP
    DELETE FROM steps WHERE id = _row->>'id' AND data <> _row->>'data';
    INSERT INTO steps SELECT * FROM jsonb_populate_record(NULL::steps, _row) ON CONFLICT (id) DO NOTHING;
  END LOOP;
  FOR _row IN SELECT jsonb_array_elements(_rows->'runs') LOOP
    DELETE FROM runs WHERE id = _row->>'id' AND data <> _row->>'data';
    INSERT INTO runs SELECT * FROM jsonb_populate_record(NULL::runs, _row) ON CONFLICT (id) DO NOTHING;
  END LOOP;
  FOR _row IN SELECT jsonb_array_elements(_rows->'diffs') LOOP
    DELETE FROM diffs WHERE id = _row->>'id' AND data <> _row->>'data';
    INSERT INTO diffs SELECT * FROM jsonb_populate_record(NULL::diffs, _row) ON CONFLICT (id) DO NOTHING;
  END LOOP;
  FOR _row IN SELECT jsonb_array_elements(_rows->'repos') LOOP
    DELETE FROM repos WHERE id = _row->>'id' AND data <> _row->>'data';
    INSERT INTO repos SELECT * FROM jsonb_populate_record(NULL::repos, _row) ON CONFLICT (id) DO NOTHING;
  END LOOP;
  FOR _row IN SELECT jsonb_array_elements(_rows->'inbox') LOOP
    DELETE FROM inbox WHERE id = _row->>'id' AND (data, "isOpen") <> (_row->>'data', (_row->'isOpen')::boolean);
    INSERT INTO inbox SELECT * FROM jsonb_populate_record(NULL::inbox, _row) ON CONFLICT (id) DO NOTHING;
  END LOOP;
  IF _rows ? 'openEntries' THEN
    UPDATE inbox SET "isOpen" = false WHERE stream = _stream AND "isOpen" AND NOT _rows->'openEntries' ? id;
  END IF;
  IF _rows ? 'agents' THEN
    DELETE FROM agents;
    INSERT INTO agents SELECT * FROM jsonb_populate_recordset(NULL::agents, _rows->'agents');
  END IF;
  INSERT INTO checkpoints SELECT * FROM jsonb_populate_recordset(NULL::checkpoints, _rows->'checkpoints');
END $$;

CREATE FUNCTION delete_rows(_stream text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM items WHERE stream = _stream;
  DELETE FROM steps WHERE stream = _stream;
  DELETE FROM runs WHERE stream = _stream;
  DELETE FROM diffs WHERE stream = _stream;
  DELETE FROM repos WHERE stream = _stream;
  DELETE FROM inbox WHERE stream = _stream;
  DELETE FROM agents WHERE stream = _stream;
  DELETE FROM checkpoints WHERE stream = _stream;
END $$;

-- False, with nothing written, if the stream has moved past the cursor that the rows were folded to.
CREATE FUNCTION replace_rows(_stream text, _cursor bigint, _rows jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  IF NOT lock_stream(_stream, _cursor) THEN
    RETURN false;
  END IF;
  PERFORM delete_rows(_stream);
  -- The log says that these leases are this item's, so any other row that claims one is wrong.
  UPDATE items SET agent = NULL WHERE agent = _rows->'items'->0->>'agent';
  UPDATE items SET turn = NULL WHERE turn = _rows->'items'->0->>'turn';
  PERFORM write_rows(_stream, _rows);
  RETURN true;
END $$;

CREATE FUNCTION delete_stream(_stream text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM log_head FOR UPDATE;
  PERFORM set_config('checkweigh.deleting', _stream, true);
  DELETE FROM events WHERE stream = _stream;
  PERFORM set_config('checkweigh.deleting', '', true);
  PERFORM delete_rows(_stream);
  DELETE FROM blobs WHERE item = _stream;
  DELETE FROM transcript_lines WHERE item = _stream;
  PERFORM pg_notify('checkweigh', 'events');
END $$;

CREATE FUNCTION announce_wake() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('checkweigh', 'outbox');
  RETURN NULL;
END $$;

CREATE TRIGGER announce AFTER INSERT ON outbox FOR EACH ROW EXECUTE FUNCTION announce_wake();

CREATE FUNCTION wake(_targets jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE _target jsonb;
BEGIN
  FOR _target IN SELECT jsonb_array_elements(_targets) LOOP
    IF _target ? 'id' THEN
      INSERT INTO outbox (target, channel) VALUES (_target->>'id', coalesce(_target->>'channel', 'wake'));
    ELSIF _target ? 'waitingFor' THEN
      INSERT INTO outbox (target) SELECT id FROM items
      WHERE outcome IS NULL AND "waitReason" = _target->>'waitingFor' AND repo = coalesce(_target->>'repo', repo);
    ELSE
      INSERT INTO outbox (target) SELECT id FROM items
      WHERE outcome IS NULL AND repo = _target->>'repo' AND (_target->'watching')::numeric = ANY (watches);
    END IF;
  END LOOP;
END $$;

CREATE FUNCTION free_agents() RETURNS SETOF text LANGUAGE sql STABLE AS $$
  SELECT id FROM agents WHERE "isActive" AND NOT EXISTS (SELECT FROM items WHERE agent = agents.id)
$$;

CREATE FUNCTION waiting_for_people() RETURNS bigint LANGUAGE sql STABLE AS $$
  SELECT count(*) FROM items WHERE outcome IS NULL AND kind = 'issue' AND stage IN ('landed', 'bundled')
  AND "waitReason" NOT IN ('firstCheck', 'checks', 'github', 'mergeQueue', 'turn')
$$;

-- The queued items that may have an agent, in order: those that neither back-pressure nor their repository's limit
-- keeps back. `_asking` is counted among them, whether or not it has joined the queue.
CREATE FUNCTION line_for_agents(_asking items) RETURNS TABLE (id text, place bigint) LANGUAGE sql STABLE AS $$
  WITH queued AS (
    SELECT id, repo, number, priority, "startedAt", "agentLimit", "maxWaiting" FROM items
    WHERE outcome IS NULL AND "waitReason" = 'agent' AND id IS DISTINCT FROM _asking.id
    UNION ALL
    SELECT _asking.id, _asking.repo, _asking.number, _asking.priority, _asking."startedAt", _asking."agentLimit", _asking."maxWaiting"
    WHERE _asking.id IS NOT NULL
  ), busy AS (
    SELECT repo, count(*) AS agents FROM items WHERE agent IS NOT NULL AND id IS DISTINCT FROM _asking.id GROUP BY repo
  ), ranked AS (
    SELECT queued.*, coalesce(agents, 0) + row_number() OVER (PARTITION BY repo ORDER BY priority, "startedAt", number, id) AS nth
    FROM queued LEFT JOIN busy USING (repo) WHERE "maxWaiting" IS NULL OR "maxWaiting" > (SELECT waiting_for_people())
  )
  SELECT id, row_number() OVER (ORDER BY priority, "startedAt", number, id) FROM ranked WHERE nth <= coalesce("agentLimit", nth)
$$;

-- An item that starts to wait is woken too if there is room, since the room may have come after it looked.
CREATE FUNCTION wake_next_in_line(_was items, _now items, _fleet_changed boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  _moved boolean := (_was."waitReason", _was.priority, _was.outcome) IS DISTINCT FROM (_now."waitReason", _now.priority, _now.outcome);
BEGIN
  IF (_fleet_changed OR _was.agent IS DISTINCT FROM _now.agent
      OR (_moved AND ('agent' IN (_was."waitReason", _now."waitReason") OR _was.stage IN ('landed', 'bundled'))))
    AND EXISTS (SELECT FROM free_agents())
  THEN
    INSERT INTO outbox (target) SELECT id FROM line_for_agents(NULL) WHERE place <= (SELECT count(*) FROM free_agents()) ORDER BY place;
  END IF;
  IF _was.turn IS DISTINCT FROM _now.turn OR (_moved AND 'turn' IN (_was."waitReason", _now."waitReason")) THEN
    INSERT INTO outbox (target) SELECT id FROM items
    WHERE outcome IS NULL AND "waitReason" = 'turn' AND repo = _now.repo AND NOT EXISTS (SELECT FROM items WHERE turn = _now.repo)
    ORDER BY priority, "startedAt", number, id LIMIT 1;
  END IF;
END $$;

-- Counts the writes and returns null, or returns when there will be room. It is one statement, so that a worker that
-- freezes cannot keep the lock.
CREATE FUNCTION admit_writes(_count int, _limits jsonb, _now timestamptz) RETURNS timestamptz LANGUAGE plpgsql AS $$
DECLARE _free timestamptz; _longest interval;
BEGIN
  PERFORM pg_advisory_xact_lock(72707370);
  SELECT max((SELECT at FROM writes ORDER BY at DESC OFFSET most - _count LIMIT 1) + span), max(span) INTO _free, _longest
  FROM jsonb_to_recordset(_limits) AS limits (most int, "spanMs" float8),
    LATERAL (SELECT ceil("spanMs") * interval '1 millisecond' AS span) AS spans;
  IF _free > _now THEN
    RETURN _free;
  END IF;
  DELETE FROM writes WHERE at < _now - _longest;
  INSERT INTO writes (at) SELECT _now FROM generate_series(1, _count);
  RETURN NULL;
END $$;

-- A whole append is one statement, so the writers' lock is never held while the database waits for a client.
CREATE FUNCTION append_events(_stream text, _cursor bigint, _events jsonb, _rows jsonb, _wake jsonb, OUT head bigint, OUT conflict text)
LANGUAGE plpgsql AS $$
DECLARE
  _was items;
  _now items := jsonb_populate_record(NULL::items, _rows->'items'->0);
BEGIN
  IF NOT lock_stream(_stream, _cursor) THEN
    conflict := 'moved';
  ELSIF EXISTS (SELECT FROM items WHERE agent = _now.agent AND id <> _now.id) THEN
    conflict := 'agent';
  ELSIF _now.agent IS NOT NULL AND _now."agentLimit" IS NOT NULL
    AND NOT EXISTS (SELECT FROM items WHERE id = _now.id AND agent IS NOT NULL)
    AND _now."agentLimit" <= (SELECT count(*) FROM items WHERE repo = _now.repo AND agent IS NOT NULL) THEN
    conflict := 'agent';
  ELSIF EXISTS (SELECT FROM items WHERE turn = _now.turn AND id <> _now.id) THEN
    conflict := 'turn';
  ELSE
    SELECT * INTO _was FROM items WHERE id = _now.id;
    head := insert_events(_events);
    INSERT INTO outbox (target, channel) SELECT entry.id, 'inbox' FROM jsonb_populate_recordset(NULL::inbox, _rows->'inbox') AS entry
    WHERE entry."isOpen" AND NOT EXISTS (SELECT FROM inbox WHERE id = entry.id AND "isOpen");
    PERFORM write_rows(_stream, _rows);
    PERFORM wake(_wake);
    PERFORM wake_next_in_line(_was, _now, _rows ? 'agents');
  END IF;
END $$;

-- Gives the events the next cursors, and returns the last.
CREATE FUNCTION insert_events(_events jsonb) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE _head bigint;
BEGIN
  UPDATE log_head SET cursor = cursor + jsonb_array_length(_events) RETURNING cursor INTO _head;
  INSERT INTO events (cursor, stream, version, type, schema, at, actor, payload)
  SELECT _head - jsonb_array_length(_events) + ordinality, stream, version, type, schema, at, actor, payload
  FROM jsonb_populate_recordset(NULL::events, _events) WITH ORDINALITY;
  PERFORM pg_notify('checkweigh', 'events');
  RETURN _head;
END $$;

-- The audit page reads the few events that people caused.
CREATE INDEX events_by_people ON events (cursor) WHERE actor LIKE '%"kind":"person"%';
