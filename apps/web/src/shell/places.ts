import {
  Bot,
  ChartColumn,
  CircleDot,
  Inbox,
  ListChecks,
  Scale,
  ScrollText,
  Settings,
  TrainFront,
  type LucideIcon,
} from "lucide-react";

export interface NavEntry {
  href: string;
  name: string;
  icon: LucideIcon;
  /** Pressed after `g`. */
  key: string;
  covers: RegExp;
  isForAdmins?: true;
}

const PLACES: NavEntry[] = [
  { href: "/", name: "Inbox", icon: Inbox, key: "i", covers: /^\/$/ },
  { href: "/agents", name: "Agents", icon: Bot, key: "a", covers: /^\/agents/ },
  {
    href: "/issues",
    name: "Issues",
    icon: CircleDot,
    key: "s",
    covers: /^\/(issues|(?!trains)\w+\/[^/]+\/[^/]+\/\d+$)/,
  },
  { href: "/trains", name: "Train", icon: TrainFront, key: "t", covers: /^\/trains/ },
  { href: "/plans", name: "Plans", icon: ListChecks, key: "p", covers: /^\/plans/ },
  { href: "/verifications", name: "Verifications", icon: Scale, key: "v", covers: /^\/verifications/ },
  { href: "/insights", name: "Insights", icon: ChartColumn, key: "n", covers: /^\/insights/ },
  { href: "/audit", name: "Audit", icon: ScrollText, key: "u", covers: /^\/audit/, isForAdmins: true },
  {
    href: "/settings",
    name: "Settings",
    icon: Settings,
    key: ",",
    covers: /^\/(settings|setup)/,
  },
];

export function placesFor(isAdmin: boolean): NavEntry[] {
  return PLACES.filter(({ isForAdmins }) => isAdmin || !isForAdmins);
}
