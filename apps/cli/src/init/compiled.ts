import type { Finding, Project } from "./project";

export function findGo(project: Project): Finding | null {
  if (!project.has("go.mod")) return null;
  return {
    sources: project.having("go.mod", "go.sum"),
    setup: project.has("vendor/modules.txt") ? [] : ["go mod download"],
    tests: ["go test ./..."],
    checks: ["go vet ./..."],
    format: ["gofmt -w ."],
    registry: "go",
    notes: [],
  };
}

export function findCargo(project: Project): Finding | null {
  if (!project.has("Cargo.toml")) return null;
  const locked = project.has("Cargo.lock") ? " --locked" : "";
  return {
    sources: project.having("Cargo.toml", "Cargo.lock"),
    setup: [`cargo fetch${locked}`],
    tests: ["cargo test --workspace"],
    checks: ["cargo clippy --workspace"],
    format: ["cargo fmt --all"],
    registry: "cargo",
    notes: [],
  };
}
