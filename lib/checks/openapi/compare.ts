import type { Part } from './description.ts';
import { type Direction, SchemaComparison } from './schemas.ts';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace'];
const PLACEHOLDER = /\{[^{}]*\}/g;

export interface Operation {
  label: string;
  part: Part;
  parameters: Map<string, Part>;
}

type Comparisons = Record<Direction, SchemaComparison>;

/** A client never sends the name of a path parameter, and header names have no case. */
function parameterKey(parameter: Part, route: string): string {
  const [place, name] = [parameter.field('in'), String(parameter.field('name'))];
  if (place === 'path') return `path ${route.match(PLACEHOLDER)?.indexOf(`{${name}}`)}`;
  return place === 'body' ? place : `${place} ${place === 'header' ? name.toLowerCase() : name}`;
}

/** Each operation of a description, by its method and route. */
export function operationsOf(description: Part): Map<string, Operation> {
  const operations = new Map<string, Operation>();
  for (const [route, item] of description.at('paths').entries()) {
    for (const method of METHODS.filter((name) => item.at(name).exists)) {
      const part = item.at(method);
      const listed = [...item.at('parameters').list(), ...part.at('parameters').list()];
      const parameters = new Map(listed.map((parameter) => [parameterKey(parameter, route), parameter]));
      const label = `${method.toUpperCase()} ${route}`;
      operations.set(label.replace(PLACEHOLDER, '{}'), { label, part, parameters });
    }
  }
  return operations;
}

function isRequired(part: Part | undefined): boolean {
  return part?.field('required') === true;
}

/** Of a parameter or a header. Swagger 2 puts the type on the parameter itself. */
function schemaOf(parameter: Part): Part {
  const [[, holder] = ['', parameter]] = parameter.at('content').entries();
  return holder.at('schema').exists ? holder.at('schema') : holder;
}

function headerBreaks(name: string, before: Part, after: Part, comparison: SchemaComparison): string[] {
  const headers = after.at('headers').entries();
  return before
    .at('headers')
    .entries()
    .flatMap(([header, old]) => {
      const [, now] = headers.find(([other]) => other.toLowerCase() === header.toLowerCase()) ?? [];
      const breaks = now ? comparison.breaks(schemaOf(old), schemaOf(now)) : [' was removed'];
      return breaks.map((text) => `${name} ${header}${text}`);
    });
}

function parameterBreaks(before: Operation, after: Operation, comparison: SchemaComparison): string[] {
  return [...new Map([...before.parameters, ...after.parameters])].flatMap(([key, parameter]) => {
    const [old, now] = [before.parameters.get(key), after.parameters.get(key)];
    const name = `${parameter.field('in')} parameter ${parameter.field('name')}`;
    if (key.startsWith('path ') && !(old && now)) return [];
    if (!now) return `${name} was removed`;
    if (isRequired(now) && !isRequired(old) && !key.startsWith('path ')) return `${name} is now required`;
    return old ? comparison.breaks(schemaOf(old), schemaOf(now)).map((text) => name + text) : [];
  });
}

/** For a request body or a response. */
function bodyBreaks(name: string, before: Part, after: Part, comparison: SchemaComparison): string[] {
  const schemaBreaks = (old: Part, now: Part): string[] =>
    old.at('schema').exists ? comparison.breaks(old.at('schema'), now.at('schema')).map((text) => name + text) : [];
  const byMediaType = before
    .at('content')
    .entries()
    .flatMap(([type, old]) => {
      const now = after.at('content').at(type);
      return now.exists ? schemaBreaks(old, now) : `${name} ${type} was removed`;
    });
  return [...schemaBreaks(before, after), ...byMediaType];
}

function operationBreaks(before: Operation, after: Operation, { request, response }: Comparisons): string[] {
  const [oldBody, newBody] = [before.part.at('requestBody'), after.part.at('requestBody')];
  const responses = before.part
    .at('responses')
    .entries()
    .flatMap(([status, old]) => {
      const now = after.part.at('responses').at(status);
      if (!now.exists) return status.startsWith('2') ? `response ${status} was removed` : [];
      return [
        ...bodyBreaks(`response ${status} body`, old, now, response),
        ...headerBreaks(`response ${status} header`, old, now, response),
      ];
    });
  return [
    ...parameterBreaks(before, after, request),
    ...(isRequired(newBody) && !isRequired(oldBody) ? ['request body is now required'] : []),
    ...bodyBreaks('request body', oldBody, newBody, request),
    ...responses,
  ];
}

/** What would break a client that was written for `before`. */
export function breakingChanges(before: Map<string, Operation>, after: Map<string, Operation>): string[] {
  const comparisons = { request: new SchemaComparison('request'), response: new SchemaComparison('response') };
  return [...before].flatMap(([key, old]) => {
    const now = after.get(key);
    if (!now) return `${old.label} was removed`;
    return [...new Set(operationBreaks(old, now, comparisons))].map((text) => `${old.label}: ${text}`);
  });
}
