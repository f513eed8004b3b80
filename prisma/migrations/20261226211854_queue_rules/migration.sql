-- Generated from packages/store/src, where these functions are edited.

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
END $$;

CREATE OR REPLACE FUNCTION append_events(_stream text, _cursor bigint, _events jsonb, _rows jsonb, _wake jsonb, OUT head bigint, OUT conflict text)
LANGUAGE plpgsql AS $$
DECLARE
  _was items;
  _now items := jsonb_populate_record(NULL::items, _rows->'items'->0);
BEGIN
  IF NOT lock_stream(_stream, _cursor) THEN
    conflict := 'moved';
    RETURN;
  END IF;
  conflict := refused_lease(_now);
  IF conflict IS NOT NULL THEN
    RETURN;
  END IF;
  SELECT * INTO _was FROM items WHERE id = _now.id;
  head := insert_events(_events);
  INSERT INTO outbox (target, channel) SELECT entry.id, 'inbox' FROM jsonb_populate_recordset(NULL::inbox, _rows->'inbox') AS entry
  WHERE entry."isOpen" AND NOT EXISTS (SELECT FROM inbox WHERE id = entry.id AND "isOpen");
  PERFORM write_rows(_stream, _rows);
  PERFORM wake(_wake);
  PERFORM wake_next_in_line(_was, _now, _rows ? 'agents');
END $$;
