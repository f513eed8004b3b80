import type { Change } from "./journal";
import type {
  CiRequest,
  CommitChecks,
  Discussion,
  Issue,
  Project,
  Ref,
  Repo,
  Settings,
  Token,
  Tombstone,
  Upload,
  User,
} from "./records";

/** Records are changed in place and then `set`, which is what saves them or lets them be rolled back. */
export class Table<T> {
  private readonly rows = new Map<string, T>();
  private readonly dirty = new Set<string>();

  constructor(
    private readonly prefix: string,
    private readonly saved: ReadonlyMap<string, string>,
  ) {
    for (const [key, json] of saved) {
      if (key.startsWith(prefix)) this.rows.set(key.slice(prefix.length), JSON.parse(json) as T);
    }
  }

  get(key: string | number): T | undefined {
    return this.rows.get(String(key));
  }

  all(): T[] {
    return [...this.rows.values()];
  }

  set(key: string | number, row: T): T {
    this.rows.set(String(key), row);
    this.dirty.add(String(key));
    return row;
  }

  delete(key: string): void {
    this.rows.delete(key);
    this.dirty.add(key);
  }

  takeChanges(): Change[] {
    const changes = [...this.dirty].map((key): Change => {
      const row = this.rows.get(key);
      return [this.prefix + key, row === undefined ? null : JSON.stringify(row)];
    });
    this.dirty.clear();
    return changes;
  }

  rollBack(): void {
    for (const key of this.dirty) {
      const json = this.saved.get(this.prefix + key);
      if (json === undefined) this.rows.delete(key);
      else this.rows.set(key, JSON.parse(json) as T);
    }
    this.dirty.clear();
  }
}

export class Database {
  private readonly tables: Pick<Table<unknown>, "takeChanges" | "rollBack">[] = [];
  private readonly counters: Table<number>;
  readonly settings: Table<Settings>;
  readonly users: Table<User>;
  readonly tokens: Table<Token>;
  readonly repos: Table<Repo>;
  readonly refs: Table<Ref>;
  readonly issues: Table<Issue>;
  readonly tombstones: Table<Tombstone>;
  readonly checks: Table<CommitChecks>;
  readonly ciRequests: Table<CiRequest>;
  readonly projects: Table<Project>;
  readonly discussions: Table<Discussion>;
  readonly uploads: Table<Upload>;

  constructor(private readonly saved: ReadonlyMap<string, string>) {
    this.counters = new Table("counter/", saved);
    this.settings = this.table("settings");
    this.users = this.table("user");
    this.tokens = this.table("token");
    this.repos = this.table("repo");
    this.refs = this.table("ref");
    this.issues = this.table("issue");
    this.tombstones = this.table("tombstone");
    this.checks = this.table("checks");
    this.ciRequests = this.table("ci");
    this.projects = this.table("project");
    this.discussions = this.table("discussion");
    this.uploads = this.table("upload");
  }

  /** Counters are never rolled back, so an id handed out by a dropped write never names something else. */
  next(counter: string): number {
    return this.counters.set(counter, (this.counters.get(counter) ?? 0) + 1);
  }

  /** Ids start far above issue numbers, so a client that confuses the two fails. */
  nextId(): number {
    return 1_000_000 + this.next("id");
  }

  takeChanges(): Change[] {
    return [this.counters, ...this.tables].flatMap((table) => table.takeChanges());
  }

  rollBack(): void {
    for (const table of this.tables) table.rollBack();
  }

  snapshot(): Database {
    return new Database(new Map(this.saved));
  }

  private table<T>(name: string): Table<T> {
    const table = new Table<T>(`${name}/`, this.saved);
    this.tables.push(table);
    return table;
  }
}
