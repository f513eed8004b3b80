import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { installPinned } from "../../../../scripts/pinned-tools.js";
import { call, playbook, say, verifySandboxInstall, when } from "../index";

const sources = {
  "greeting.js": 'export const greeting = "hello";',
  "extension.js": `import { greeting } from "./greeting.js";
    export default (pi) => pi.registerTool({
      name: "greet", label: "Greet", description: "Greets", parameters: { type: "object", properties: {} },
      execute: async () => ({ content: [{ type: "text", text: greeting }] }),
    });`,
};

async function sample(files) {
  const packageDir = mkdtempSync(join(tmpdir(), "sample-package-"));
  onTestFinished(() => rmSync(packageDir, { recursive: true }));
  const manifest = {
    name: "sample-extension",
    version: "1.0.0",
    type: "module",
    exports: "./extension.js",
    pi: { extensions: ["./extension.js"] },
    files,
  };
  for (const [name, text] of Object.entries({ ...sources, "package.json": JSON.stringify(manifest) })) {
    writeFileSync(join(packageDir, name), text);
  }
  return { packageDir, resolvePiFrom: await installPinned("pi") };
}

it("installs a package and plays a playbook against the installed copy", async () => {
  const heard = [];
  const { files } = await verifySandboxInstall({
    ...(await sample(["*.js"])),
    expect: { files: ["greeting.js"], imports: ["sample-extension"], tools: ["greet"] },
    smoke: {
      realTools: ["greet"],
      playbook: playbook(when("go", [call("greet").after(({ text }) => heard.push(text)), say("")])),
    },
  });
  expect([files, heard]).toEqual([["extension.js", "greeting.js", "package.json"], ["hello"]]);
});

it.each([
  ["an extension left out", ["greeting.js"], {}, "lacks ./extension.js"],
  [
    "a module that Node cannot import",
    ["extension.js"],
    { imports: ["sample-extension"] },
    /Importing[^]*greeting\.js/,
  ],
  ["a module that pi cannot load", ["extension.js"], {}, /Cannot find module.*greeting\.js/],
  ["a missing tool", ["*.js"], { tools: ["wave"] }, "do not register wave. They register: greet"],
])("finds %s", async (_name, files, expected, message) => {
  await expect(verifySandboxInstall({ ...(await sample(files)), expect: expected })).rejects.toThrow(message);
});

it("refuses a folder with no package", async () => {
  await expect(verifySandboxInstall({ packageDir: import.meta.dirname })).rejects.toThrow("Check packageDir");
});
