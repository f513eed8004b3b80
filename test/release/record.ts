// Usage: npx tsx test/release/record.ts BUILT_CHECKOUT format-N [folder|surface]
// Pins a release: its data folder and its public surface. Never record an old one again, as it stands for users' data.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { recordFolder } from "./folder/record";
import { readCommands } from "./surface/commands";
import { readPlaybook } from "./surface/playbook";
import { readServerSettings } from "./surface/settings";
import { takeTour } from "./surface/tour";

const [checkout, format, part] = process.argv.slice(2);
if (!checkout || !/^format-\d+$/.test(format ?? "") || ![undefined, "folder", "surface"].includes(part)) {
  console.error("Usage: npx tsx test/release/record.ts BUILT_CHECKOUT format-N [folder|surface]");
  process.exit(2);
}
const release = resolve(checkout);
const target = join(import.meta.dirname, format);
mkdirSync(target, { recursive: true });

if (part !== "surface") await recordFolder(release, target);
if (part !== "folder") {
  const surface = {
    ...(await takeTour(release)),
    commands: await readCommands(release),
    policy: JSON.parse(readFileSync(join(release, "checkweigh.schema.json"), "utf8")),
    settings: await readServerSettings(release),
    playbook: readPlaybook(release),
  };
  for (const [name, value] of Object.entries(surface))
    writeFileSync(join(target, `${name.replace(/[A-Z]/g, "-$&").toLowerCase()}.json`), JSON.stringify(value));
}
console.log(`Recorded ${target}. Run \`npm run format\`.`);
