export { migrate } from "./postgres/migrate";
export { startPostgres, type Postgres } from "./postgres/start";
