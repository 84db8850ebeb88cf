import { type Call, callsIn, embeddedSql, nameIn, stepOf } from './python-calls.ts';
import type { Step } from './step.ts';

function sets(call: Call, setting: string): boolean {
  return new RegExp(`\\b${setting}`).test(call.code.replace(/ *= */g, '='));
}

function addedField(call: Call): Step['kind'] | undefined {
  if (call.code.includes('ManyToManyField')) return undefined;
  // With preserve_default=False the default fills the old rows once, and the model has none.
  const hasDefault =
    sets(call, 'db_default=') || (sets(call, 'default=(?!None)') && !sets(call, 'preserve_default=False'));
  if (!sets(call, 'null=True') && !hasDefault && !call.code.includes('GeneratedField')) return 'notNull';
  return sets(call, '(db_index|unique)=True') ? 'index' : undefined;
}

/** The file does not say what the field was before. */
function alteredField(call: Call): Step['kind'] | undefined {
  return sets(call, '(db_index=True|unique=True|db_column=)') || !sets(call, 'null=True') ? 'alter' : undefined;
}

function alteredTogether({ code }: Call): Step['kind'] | undefined {
  return code.includes('set()') ? undefined : 'index';
}

const OPERATIONS: Record<string, (call: Call) => Step['kind'] | undefined> = {
  CreateModel: () => 'create',
  DeleteModel: () => 'drop',
  RemoveField: () => 'drop',
  RenameModel: () => 'rename',
  RenameField: () => 'rename',
  AlterModelTable: () => 'rename',
  AddField: addedField,
  AlterField: alteredField,
  AddIndex: () => 'index',
  AddConstraint: ({ code }) => (code.includes('UniqueConstraint') ? 'index' : undefined),
  AlterIndexTogether: alteredTogether,
  AlterUniqueTogether: alteredTogether,
};

export function readDjango(source: string): Step[] {
  // What only tells Django about the state never reaches the database.
  const stateOnly = callsIn(source, ['SeparateDatabaseAndState', 'RunSQL']).flatMap((call) => {
    const operations = call.argument('state_operations');
    return operations ? { from: call.offset + call.text.lastIndexOf(operations), length: operations.length } : [];
  });
  return callsIn(source, [...Object.keys(OPERATIONS), 'RunSQL', 'execute'])
    .filter(({ offset }) => !stateOnly.some(({ from, length }) => offset >= from && offset < from + length))
    .flatMap((call) => {
      const operation = OPERATIONS[call.name];
      if (!operation) return embeddedSql(call, call.argument('sql', 0));
      const kind = operation(call);
      const model = call.argument('model_name') ?? call.argument('old_name') ?? call.argument('name', 0);
      return kind ? stepOf(call, kind, nameIn(model)) : [];
    });
}
