/** What the packages and their tests require. */
export const TOOLS = [
  ...["tape@5.3.2", "jsonify@0.0.1", "reusify@1.0.4"],
  ...["array-filter@0.0.1", "array-map@0.0.0", "array-reduce@0.0.0"],
];

/**
 * Of the last 14 patch releases of each package, every one that changes its tests and at most 10 other lines of
 * JavaScript, and whose tests pass with these tools, as do those of the release before it.
 */
const RELEASES = {
  "deep-equal": ["1.0.1"],
  fastq: ["1.17.1", "1.20.2"],
  "json-stable-stringify": ["0.0.1", "0.1.2", "0.1.3", "1.0.1"],
  minimist: ["0.2.4", "1.1.2", "1.1.3", "1.2.1", "1.2.2", "1.2.6"],
  "object-inspect": ["1.4.1"],
  "protocol-buffers-schema": ["3.1.1", "3.3.1", "3.3.3"],
  "secure-json-parse": ["2.3.2", "3.0.2"],
  "shell-quote": ["1.4.2", "1.4.3", "1.6.1", "1.6.3", "1.7.1", "1.7.2", "1.7.3", "1.8.2", "1.8.3"],
  varint: ["4.0.1", "5.0.1", "5.0.2"],
};

export interface Fix {
  name: string;
  from: string;
  to: string;
  half: "tune" | "report";
}

/** In this order they fall to the two halves in turn. */
export const FIXES: Fix[] = Object.entries(RELEASES)
  .flatMap(([name, versions]) =>
    versions.map((to) => ({ name, from: to.replace(/\d+$/, (patch) => String(Number(patch) - 1)), to })),
  )
  .map((fix, index) => ({ ...fix, half: index % 2 === 0 ? "report" : "tune" }));
