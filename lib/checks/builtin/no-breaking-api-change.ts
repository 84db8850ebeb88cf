import { rememberedFor } from '../../core/remembered.ts';
import { plural } from '../../core/text.ts';
import type { Change, Side } from '../change.ts';
import { droppedBehaviour, signalsBreak } from '../dropped-behaviour.ts';
import { isTestPath } from '../file-roles.ts';
import { breakingChanges, type Operation, operationsOf } from '../openapi/compare.ts';
import { openDescription } from '../openapi/description.ts';
import { failed, needsReview, notApplicable, type Outcome, passed, Undecided } from '../outcome.ts';
import { comparePublicNames } from '../public-names/compare-public-names.ts';
import { type Differences, joinDifferences, noDifferences } from '../public-names/names.ts';
import { runtimeChanges } from '../runtime.ts';
import { ships } from '../shipped-code.ts';
import { withoutDocstrings } from '../task/docstrings.ts';
import type { Inputs, Workbench } from '../workbench.ts';

type Subject = Pick<Inputs, 'change' | 'repository' | 'settings'>;

interface Descriptions extends Differences {
  /** Each OpenAPI description of the base, as a line of evidence. */
  compared: string[];
}

const VERSION_FIELD = `(openapi|swagger)["']? *: *["']?[23]\\.[0-9]`;
/** As Express, Fastify, Flask, FastAPI, Nest and Django declare one. */
const ROUTE =
  /(?:\.(?:get|post|put|patch|delete|route)\(\s*['"`]\/|@(?:Get|Post|Put|Patch|Delete)\(['"]|\b(?:re_)?path\(r?['"])/;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\*|#).*/gm;
const DATA_FILES = ['json', 'yaml', 'yml'].map((extension) => `**/*.${extension}`);

/** A description is known by its content, whatever it is called. */
function descriptionsOn(side: Side, change: Change, globs: string[] | undefined): string[] {
  const pathspecs = (globs ?? DATA_FILES).map((glob) => `:(glob,icase)${glob}`);
  return change.filesWith(side, ['-E', VERSION_FIELD], pathspecs).filter((file) => globs || !isTestPath(file));
}

function operationsIn(file: string, side: Side, change: Change): Map<string, Operation> {
  return operationsOf(openDescription(file, (name) => change.read(side, name)));
}

/** A description that was renamed, converted or split lives on in these. */
function operationsInNewFiles(change: Change, globs: string[] | undefined): Map<string, Operation> {
  const files = descriptionsOn('change', change, globs).filter((file) => change.read('base', file) === undefined);
  return new Map(files.flatMap((file) => [...operationsIn(file, 'change', change)]));
}

/** A web framework's own code shows routes in its docstrings and comments, and those do not count. */
function declaresRoutes(file: string, change: Change): boolean {
  return ROUTE.test(withoutDocstrings(file, change.read('base', file) ?? '').replace(COMMENT_LINE, ''));
}

/** Without a description, a machine sees only that a file with routes was edited, not what its handlers now answer. */
function editedRoutes(change: Change): string[] {
  return change.files.flatMap(({ base, role }) => {
    const hasRoutes = base && role === 'source' && ships(base.path, change) && declaresRoutes(base.path, change);
    const isEdited = hasRoutes && change.hunksOf(base.path).some((hunk) => hunk.base.end > hunk.base.start);
    const isGone = hasRoutes && !change.pathsOn('change').has(base.path);
    return isEdited || isGone ? `${base.path} has routes, and no OpenAPI file describes them` : [];
  });
}

function compareDescriptions(change: Change, settings: Subject['settings']): Descriptions {
  const described = descriptionsOn('base', change, settings.openapi)
    .map((file) => ({ file, operations: operationsIn(file, 'base', change) }))
    .filter(({ operations }) => operations.size > 0);
  const breaks = described.flatMap(({ file, operations }) => {
    const now = operationsIn(file, 'change', change);
    const after = now.size > 0 ? now : operationsInNewFiles(change, settings.openapi);
    return breakingChanges(operations, after).map((text) => `${file}: ${text}`);
  });
  return {
    ...noDifferences(),
    breaks,
    doubts: described.length === 0 ? editedRoutes(change) : [],
    compared: described.map(({ file, operations }) => `${file}: ${plural(operations.size, 'operation')}`),
  };
}

/** The choice of criteria and the gate both ask, so the descriptions are compared once. One that cannot be read is a doubt. */
const descriptionsOf = rememberedFor((change: Change, settings: Subject['settings']): Descriptions => {
  try {
    return compareDescriptions(change, settings);
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    return { ...noDifferences(), doubts: [error.message], compared: [] };
  }
});

/** Whether the files prove a break, or the change signals one or asks for another runtime. It runs nothing. */
export async function mayBreakApi(subject: Subject): Promise<boolean> {
  const { change, settings } = subject;
  const { breaks } = joinDifferences([descriptionsOf(change, settings), await comparePublicNames(change)]);
  return breaks.length + runtimeChanges(change).length > 0 || signalsBreak(subject);
}

export async function noBreakingApiChange(bench: Workbench): Promise<Outcome> {
  const { change, settings } = bench.inputs;
  const descriptions = descriptionsOf(change, settings);
  const names = await comparePublicNames(change);
  const { breaks, doubts, ...found } = joinDifferences([descriptions, names, await droppedBehaviour(bench)]);
  const notes = [...found.notes, ...runtimeChanges(change)];
  if (breaks.length > 0)
    return failed(breaks.length, `${plural(breaks.length, 'breaking change')}.`, [...breaks, ...doubts, ...notes]);
  if (doubts.length > 0)
    return needsReview('A machine cannot tell whether these break a caller.', [...doubts, ...notes]);
  if (descriptions.compared.length + names.files + notes.length === 0) {
    return notApplicable('The change touches no code that ships, and the base has no OpenAPI description.');
  }
  return passed(0, 'No public name or described operation is removed, or asks more of its callers.', [
    ...notes,
    ...descriptions.compared,
    ...names.added.map((name) => `${name} is new`),
  ]);
}
