import type { ErrorObject, ValidateFunction } from 'ajv';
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

function stepsTo({ instancePath }: ErrorObject): (string | number)[] {
  return instancePath
    .split('/')
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

function describeFault(fault: ErrorObject): string {
  const { additionalProperty, allowedValues, pattern } = fault.params;
  const steps = stepsTo(fault).map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`));
  const where = `$${steps.join('')}`;
  if (additionalProperty) return `${where} has the unknown key "${additionalProperty}"`;
  if (allowedValues) return `${where} must be one of ${allowedValues.join(' ')}`;
  return pattern === '\\S' ? `${where} is empty` : `${where} ${fault.message}`;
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
  const faults = validate.errors?.slice(0, MOST_FAULTS_SHOWN) ?? [];
  const node = faults[0] && findNodeAtLocation(tree, stepsTo(faults[0]));
  const hint = `Follow schemas/${schema}.schema.json in the audit-program skill.`;
  throw invalid(faults.map(describeFault).join('; '), node?.offset ?? 0, hint);
}
