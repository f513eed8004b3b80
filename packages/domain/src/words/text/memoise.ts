/** Remembers what a pure function gave for the `size` arguments that were last asked for. */
export function memoise<Key, Value extends object | string>(
  read: (key: Key) => Value,
  size: number,
): (key: Key) => Value {
  const recent = new Map<Key, Value>();
  return (key) => {
    const value = recent.get(key) ?? read(key);
    recent.delete(key);
    recent.set(key, value);
    const [oldest] = recent.keys();
    if (recent.size > size && oldest !== undefined) recent.delete(oldest);
    return value;
  };
}
