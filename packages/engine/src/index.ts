export * from "./ports/clock";
export * from "./ports/failures";
export * from "./ports/github";
export * from "./ports/runners";
export * from "./ports/workspace";
export * from "./settings/settings";
