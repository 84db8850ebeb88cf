import { type Call, callsIn, codeOf, embeddedSql, nameIn, stepOf } from './python-calls.ts';
import type { Step } from './step.ts';

/** `default` is applied by Python, and only `server_default` reaches the old rows. */
function isNotNullWithoutDefault({ code }: Call): boolean {
  return /\bnullable *= *False/.test(code) && !/\bserver_default *= *(?! |None)|\b(Identity|Computed)\(/.test(code);
}

function addedColumn(call: Call): Step['kind'] | undefined {
  if (isNotNullWithoutDefault(call)) return 'notNull';
  return /\b(index|unique|primary_key) *= *True/.test(call.code) ? 'index' : undefined;
}

function alteredColumn(call: Call): Step['kind'] | undefined {
  if (call.argument('new_column_name')) return 'rename';
  if (isNotNullWithoutDefault(call)) return 'notNull';
  return call.argument('type_') || call.argument('nullable') === 'False' ? 'alter' : undefined;
}

/** Each operation's risk, and the position of the argument that names its table. */
const OPERATIONS: Record<string, [risk: (call: Call) => Step['kind'] | undefined, table: number]> = {
  create_table: [() => 'create', 0],
  drop_table: [() => 'drop', 0],
  drop_column: [() => 'drop', 0],
  rename_table: [() => 'rename', 0],
  add_column: [addedColumn, 0],
  alter_column: [alteredColumn, 0],
  create_index: [(call) => (call.argument('postgresql_concurrently') === 'True' ? undefined : 'index'), 1],
  create_unique_constraint: [() => 'index', 1],
  create_primary_key: [() => 'index', 1],
};

export function readAlembic(source: string): Step[] {
  const functions = [...codeOf(source).matchAll(/^def (\w+)/gm)];
  const goesUp = ({ offset }: Call): boolean =>
    !functions.findLast(({ index }) => index < offset)?.[1]?.includes('downgrade');
  let batchTable: string | undefined;
  return callsIn(source, [...Object.keys(OPERATIONS), 'batch_alter_table', 'execute', 'exec_driver_sql'])
    .filter(goesUp)
    .flatMap((call) => {
      if (call.name.startsWith('exec')) return embeddedSql(call, call.argument('sqltext', 0));
      if (call.name === 'batch_alter_table') batchTable = call.argument('table_name', 0);
      const [risk, position] = OPERATIONS[call.name] ?? [];
      const kind = risk?.(call);
      return kind
        ? stepOf(call, kind, nameIn(call.owner === 'op' ? call.argument('table_name', position) : batchTable))
        : [];
    });
}
