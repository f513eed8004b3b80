/** What opens a history row or the status comment. */
export const ICONS = { start: "🚀", iterate: "🔄", success: "✅", failure: "❌", blocked: "🚫" } as const;

export type Icon = keyof typeof ICONS;
