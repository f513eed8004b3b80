import { readdirSync, readFileSync } from "node:fs";

const inPackages = (path) => new URL(`../packages/${path}`, import.meta.url);
const forgeAdapters = Object.keys(
  JSON.parse(readFileSync(inPackages("forges/package.json"), "utf8")).dependencies,
)
  .map((name) => name.replace("@checkweigh/", ""))
  .filter((name) => name !== "engine");

// Imports point one way: apps → api and adapters → engine → domain. Adapters never import each other.
const core = ["domain", "engine"];
const mayImport = {
  "packages/domain": [],
  "packages/engine": ["domain"],
  "packages/api": core,
  "packages/store": core,
  ...Object.fromEntries(forgeAdapters.map((name) => [`packages/${name}`, [...core, "outbound"]])),
  "packages/forges": ["engine", ...forgeAdapters],
  "packages/workspace": [...core, "outbound"],
  "packages/runners": [...core, "outbound"],
  "packages/syntax": core,
  "packages/selftest": [...core, "outbound"],
  "packages/outbound": [],
  "packages/supervisor": [],
  "packages/github-sim": [],
  "packages/playbook": [],
  "packages/demo": ["github-sim", "playbook"],
  "apps/worker": [...core, "store", "forges", "workspace", "runners", "outbound", "syntax"],
  "apps/web": [...core, "api", "store", "forges", "workspace", "runners"],
  "apps/cli": [
    ...core,
    "api",
    "store",
    "forges",
    "runners",
    "supervisor",
    "github-sim",
    "demo",
    "outbound",
    "workspace",
    "syntax",
    "selftest",
  ],
};
const usesTemporal = ["apps/worker", "packages/supervisor"];

/** The folders of `domain`, lowest first. Each imports only those before it, and no kind imports another. */
const layers = ["words", "rules", "item", "delivery", "kinds", "registry"];
const kinds = readdirSync(inPackages("domain/src/kinds"));

function forbiddenIn(folder) {
  const allowed = mayImport[folder];
  return [
    {
      group: ["@checkweigh/*", ...allowed.map((name) => `!@checkweigh/${name}`)],
      message: `${folder} may import only: ${allowed.join(", ") || "no other workspace"}.`,
    },
    { regex: "^(\\.\\./)+(apps/|packages/)?[\\w-]+/src/", message: "Import another workspace by its name." },
    !usesTemporal.includes(folder) && {
      group: ["@temporalio/*"],
      message: "Only the worker talks to Temporal.",
    },
    core.includes(folder.split("/")[1]) && {
      group: ["node:*"],
      message: "Reach the outside through a port.",
    },
  ].filter(Boolean);
}

function restrict(folder, patterns) {
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: ["**/*.test.{ts,tsx}"],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

/** Matches a relative import that climbs out of its folder and into one of these. */
const climbingTo = (names) => `^(\\.\\./)+(${names.join("|")})(/|$)`;

function forbiddenInLayer(layer) {
  const lower = layers.slice(0, layers.indexOf(layer));
  const higher = layers.slice(lower.length + 1);
  const message = `In domain, ${layer} may import only: ${lower.join(", ") || "its own files"}.`;
  return [...forbiddenIn("packages/domain"), { regex: climbingTo([...higher, "index"]), message }];
}

function forbiddenInKind(kind) {
  const others = kinds.filter((other) => other !== kind).map((other) => `(kinds/)?${other}`);
  const message = "No kind of item imports another. Move what they share down, to delivery or item.";
  return [...forbiddenInLayer("kinds"), { regex: climbingTo(others), message }];
}

// Of two entries that match a file, the later replaces the earlier, so each repeats the patterns that it narrows.
export const importRules = [
  ...Object.keys(mayImport).map((folder) => restrict(`${folder}/src`, forbiddenIn(folder))),
  ...layers.map((layer) => restrict(`packages/domain/src/${layer}`, forbiddenInLayer(layer))),
  ...kinds.map((kind) => restrict(`packages/domain/src/kinds/${kind}`, forbiddenInKind(kind))),
  {
    files: ["packages/{domain,engine}/src/**/*.ts"],
    ignores: ["**/*.test.ts"],
    rules: {
      "no-restricted-globals": ["error", "fetch", "process", "crypto", "performance", "setTimeout"],
      "no-restricted-syntax": [
        "error",
        ...[
          "NewExpression[callee.name='Date'][arguments.length=0]",
          "MemberExpression[object.name='Date'][property.name='now']",
          "MemberExpression[object.name='Math'][property.name='random']",
        ].map((selector) => ({
          selector,
          message: "Time and randomness come from the Clock and Ids ports.",
        })),
      ],
    },
  },
];
