export class NotSimulated extends Error {
  override name = "NotSimulated";
}

/** A port of which only some methods exist. Calling another says so. */
export function partly<Port extends object>(name: string, methods: Partial<Port>): Port {
  return new Proxy(methods as Port, {
    get(target, key) {
      if (key in target || key === "then") return Reflect.get(target, key);
      return () =>
        Promise.reject(
          new NotSimulated(`${name}.${String(key)} is not simulated. Add it in test/faults/ports.`),
        );
    },
  });
}

/** The real ports reject, and never throw. */
export function promised<Args extends unknown[], Result>(
  method: (...args: Args) => Result,
): (...args: Args) => Promise<Result> {
  return async (...args) => method(...args);
}
