/** Postgres text cannot hold NUL or a lone surrogate. JSON escapes both, so `data` columns lose nothing. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
}

export function searchable(text: string): string {
  return storable(text).toLowerCase();
}

export function rowOf<Row>({ data }: { data: string }): Row {
  return JSON.parse(data) as Row;
}
