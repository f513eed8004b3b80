export { SettingsScreen as default } from "@/settings/settings-screen";

export const metadata = { title: "Settings" };
