import { type Fields, parseOptions } from '@spillway/core/store'
import { DEFAULT_TABLE, sqlFields, TABLE_NAME } from '../sql-store'

export const POSTGRES_FIELDS: Fields = sqlFields(
  `([A-Za-z_]\\w{0,62}\\.)?${TABLE_NAME}`,
  `a name of up to 50 letters, digits and underscores that starts with no digit, with or without a schema, as in 'app.limits'`,
)

/** The database's clock, in milliseconds of Unix time. */
export const NOW = `date_part('epoch', clock_timestamp()) * 1000`

/** The quoted names of what a store has in the database. */
export function namesOf(table: string): { readonly table: string; readonly index: string; readonly commit: string } {
  const quote = (name: string): string => `"${name.replace('.', '"."')}"`
  return { table: quote(table), index: quote(`${table.split('.').at(-1)}_expiry`), commit: quote(`${table}_commit_v1`) }
}

/** Gives the time, and some rows with their versions, as JSON text. No setting of the driver's changes how that is read. */
export function selectRowsSql(rows: string): string {
  return `SELECT json_build_array(${NOW}, json_agg(json_build_array(key, version, encode(state, 'hex'))))::text AS reply FROM ${rows}`
}

/**
 * The SQL that makes a store's table, its index and its function, for teams that use migrations. It can be run again.
 *
 * @example
 * await client.query(postgresSchema({ table: 'limits' }))
 */
export function postgresSchema(options: { readonly table?: string } = {}): string {
  const given = parseOptions('postgresSchema options', { table: POSTGRES_FIELDS.table! }, options)
  const { table, index, commit } = namesOf(given.table ?? DEFAULT_TABLE)
  return `CREATE TABLE IF NOT EXISTS ${table} (
  key text COLLATE "C" PRIMARY KEY,
  version bigint NOT NULL,
  state bytea NOT NULL,
  expires_at bigint NOT NULL
) WITH (fillfactor = 80);

CREATE INDEX IF NOT EXISTS ${index} ON ${table} (expires_at);

-- Writes the rows that have a new state, if every row is at the version that was seen (0 for none) and the time is within
-- bounds. Gives the time or, if it wrote nothing, the rows as they are. Keys come sorted, so no two calls deadlock.
CREATE OR REPLACE FUNCTION ${commit}(
  keys text[], seen bigint[], states bytea[], expiries bigint[], new_version bigint,
  earliest float8, latest float8, lock_timeout text
) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
  lock_timeout := set_config('lock_timeout', lock_timeout, true);
  BEGIN
    FOR i IN 1 .. cardinality(keys) LOOP
      IF states[i] IS NULL THEN
        PERFORM WHERE seen[i] = coalesce((SELECT version FROM ${table} WHERE key = keys[i]), 0);
      ELSIF seen[i] = 0 THEN
        INSERT INTO ${table} VALUES (keys[i], new_version, states[i], expiries[i]) ON CONFLICT DO NOTHING;
      ELSE
        UPDATE ${table} SET version = new_version, state = states[i], expires_at = expiries[i]
        WHERE key = keys[i] AND version = seen[i];
      END IF;
      IF NOT FOUND THEN RAISE no_data_found; END IF;
    END LOOP;
    IF ${NOW} NOT BETWEEN earliest AND latest THEN RAISE no_data_found; END IF;
    RETURN ${NOW};
  EXCEPTION WHEN no_data_found THEN
    RETURN (${selectRowsSql(`${table} WHERE key = ANY (keys)`)});
  END;
END
$$;
`
}
