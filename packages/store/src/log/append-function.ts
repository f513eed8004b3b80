// After a change here, run: npm run migration -w @checkweigh/store -- NAME

/** A whole append is one statement, so the writers' lock is never held while the database waits for a client. */
export const APPEND_FUNCTION = `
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
END $$;`;
