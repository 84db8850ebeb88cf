import { plural } from '../../core/text.ts';
import type { Change, Side } from '../change.ts';
import { isTestPath } from '../file-roles.ts';
import { entriesOf } from '../git.ts';
import { breakingChanges, type Operation, operationsOf } from '../openapi/compare.ts';
import { openDescription } from '../openapi/description.ts';
import { failed, notApplicable, type Outcome, passed } from '../outcome.ts';
import type { Workbench } from '../workbench.ts';

const VERSION_FIELD = `(openapi|swagger)["']? *: *["']?[23]\\.[0-9]`;
const DATA_FILES = ['json', 'yaml', 'yml'].map((extension) => `**/*.${extension}`);

/** A description is known by its content, whatever it is called. */
function descriptionsOn(side: Side, change: Change, globs: string[] | undefined): string[] {
  const tree = change.trees[side];
  const pathspecs = (globs ?? DATA_FILES).map((glob) => `:(glob,icase)${glob}`);
  const found = entriesOf(
    change.git.ask(['grep', '-lz', '--no-color', '--no-full-name', '-E', VERSION_FIELD, tree, '--', ...pathspecs]),
  );
  return found.map((entry) => entry.slice(tree.length + 1)).filter((file) => globs || !isTestPath(file));
}

function operationsIn(file: string, side: Side, change: Change): Map<string, Operation> {
  return operationsOf(openDescription(file, (name) => change.read(side, name)));
}

/** A description that was renamed, converted or split lives on in these. */
function operationsInNewFiles(change: Change, globs: string[] | undefined): Map<string, Operation> {
  const files = descriptionsOn('change', change, globs).filter((file) => change.read('base', file) === undefined);
  return new Map(files.flatMap((file) => [...operationsIn(file, 'change', change)]));
}

export function noBreakingApiChange({ inputs: { change, settings } }: Workbench): Outcome {
  const described = descriptionsOn('base', change, settings.openapi)
    .map((file) => ({ file, operations: operationsIn(file, 'base', change) }))
    .filter(({ operations }) => operations.size > 0);
  if (described.length === 0) return notApplicable('The base has no OpenAPI description.');

  const breaks = described.flatMap(({ file, operations }) => {
    const now = operationsIn(file, 'change', change);
    const after = now.size > 0 ? now : operationsInNewFiles(change, settings.openapi);
    return breakingChanges(operations, after).map((text) => `${file}: ${text}`);
  });
  if (breaks.length > 0) return failed(breaks.length, `${plural(breaks.length, 'breaking change')}.`, breaks);
  const compared = described.map(({ file, operations }) => `${file}: ${plural(operations.size, 'operation')}`);
  return passed(0, 'Nothing that the base describes is removed, newly required or of another type.', compared);
}
