import type { ValidateFunction } from 'ajv';
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { RegistryError } from '../../../core/errors.ts';
import { lineAt } from '../../../core/text.ts';
import { schemaFaults } from '../../../items/schema-faults.ts';
import type { Place } from '../engagement.ts';
import { readText } from './text.ts';

const MOST_FAULTS_SHOWN = 10;

function repeatedKey(node: Node): Node | undefined {
  const keys = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === 'property' ? child.children?.[0] : undefined;
    if (key && keys.has(key.value)) return key;
    keys.add(key?.value);
    const deeper = repeatedKey(child);
    if (deeper) return deeper;
  }
  return undefined;
}

/** Reads a file that follows `schemas/SCHEMA.schema.json`. Comments and trailing commas are allowed. */
export function readJson<T>(place: Place, validate: ValidateFunction<T>, schema: string): T {
  const text = readText(place);
  const invalid = (message: string, offset: number, hint: string): RegistryError =>
    new RegistryError('invalid-input', message, { file: place.name, line: lineAt(text, offset), hint });

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0] || !tree) {
    const why = errors[0] ? printParseErrorCode(errors[0].error) : 'it is empty';
    throw invalid(
      `is not JSON (${why})`,
      errors[0]?.offset ?? 0,
      'Look for a missing comma, bracket or straight quote.',
    );
  }
  const repeated = repeatedKey(tree);
  if (repeated) throw invalid(`has the key "${repeated.value}" twice`, repeated.offset, 'Keep the one that you mean.');

  const value: unknown = getNodeValue(tree);
  if (validate(value)) return value;
  const faults = schemaFaults(validate, value).slice(0, MOST_FAULTS_SHOWN);
  const { path = [], fix = '' } = faults[0] ?? {};
  const node = findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, path.slice(0, -1));
  const hint = `${fix} The format is schemas/${schema}.schema.json in the audit-program skill.`;
  throw invalid(faults.map(({ message }) => message).join('; '), node?.offset ?? 0, hint);
}
