// Imports point one way: apps → api and adapters → engine → domain. Adapters never import each other.
const core = ["domain", "engine"];
const mayImport = {
  "packages/domain": [],
  "packages/engine": ["domain"],
  "packages/api": core,
  "packages/store": core,
  "packages/github": core,
  "packages/workspace": core,
  "packages/runners": core,
  "packages/supervisor": [],
  "packages/github-sim": [],
  "packages/playbook": [],
  "packages/demo": ["github-sim", "playbook"],
  "apps/worker": [...core, "store", "github", "workspace", "runners"],
  "apps/web": [...core, "api", "store", "github", "workspace"],
  "apps/cli": [...core, "api", "store", "runners", "supervisor", "github-sim", "demo"],
};
const usesTemporal = ["apps/worker", "packages/supervisor"];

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

export const importRules = [
  ...Object.keys(mayImport).map((folder) => ({
    files: [`${folder}/src/**/*.{ts,tsx}`],
    ignores: ["**/*.test.{ts,tsx}"],
    rules: { "no-restricted-imports": ["error", { patterns: forbiddenIn(folder) }] },
  })),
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
