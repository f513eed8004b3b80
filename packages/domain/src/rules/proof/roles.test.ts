import { expect, it } from "vitest";
import { fileRoles } from "./roles";

it.each(
  Object.entries({
    "src/cart.test.ts": "test",
    "check.js": "test",
    "tests/conftest.py": "settings",
    "scripts/ci": "settings",
    ".checkweigh.yml": "settings",
    "web/package.json": "manifest",
    "requirements.txt": "dependencies",
    "docs/guide.txt": "docs",
    LICENSE: "docs",
    "docs/conf.py": "code",
    "CMakeLists.txt": "code",
    "history.js": "code",
    "main.c": "code",
  }),
)("takes %s for %s", (path, role) => {
  expect(fileRoles(["CI=1 node --no-warnings check.js && ./scripts/ci", "cc main.c"], [])(path)).toBe(role);
});

it("takes the policy's globs in place of the usual names", () => {
  expect(["checks/a.js", "spec/a.js"].map(fileRoles([], ["checks"]))).toEqual(["test", "code"]);
});
