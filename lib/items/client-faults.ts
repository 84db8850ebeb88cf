import { readAsClient, refusesHooks, refusesName } from './client-reading.ts';
import type { Document } from './document.ts';
import type { Frontmatter } from './frontmatter.ts';
import { findOpening } from './frontmatter-block.ts';
import { AGENT_KEYS, PROSE_KEYS, SKILL_KEYS } from './frontmatter-entries.ts';
import type { Kind } from './item.ts';
import { isClientTool, splitTools } from './tools.ts';

/** A way in which the client would drop a file, or read less of it than its author wrote. */
export interface ClientFault {
  code:
    | 'encoding'
    | 'no-frontmatter'
    | 'unclosed'
    | 'language'
    | 'displaced'
    | 'opening-mark'
    | 'early-end'
    | 'invalid-yaml'
    | 'cut-value'
    | 'lost-tools'
    | 'no-name'
    | 'bad-name'
    | 'no-description'
    | 'bad-hooks';
  line: number;
  message: string;
  /** What the author meant is plain, so `repairItem` can mend it. */
  repairable: boolean;
}

const TOOL_KEYS = /^(?:tools|disallowedTools|(?:dis)?allowed-tools)$/;

function fault(code: ClientFault['code'], line: number, message: string, repairable = true): ClientFault {
  return { code, line, message, repairable };
}

function outcome(kind: Kind): string {
  return kind === 'agent' ? 'the client drops the agent' : 'the client ignores all of the frontmatter';
}

/** The words of a text, without what quoting and folding change. */
function letters(value: unknown): string {
  return String(value).replace(/\\[nt]|[\s"'\\]/g, '');
}

/** Whether the value that the client `seen` for a key does all that the `meant` one would. */
export function isReadWhole(key: string, meant: unknown, seen: unknown, kind: Kind): boolean {
  if (!(kind === 'agent' ? AGENT_KEYS : SKILL_KEYS).includes(key)) return true;
  if (meant === null) return !TOOL_KEYS.test(key) || seen !== undefined;
  if (seen === undefined || seen === null) return false;
  if (TOOL_KEYS.test(key)) {
    const [listed, given] = [new Set(splitTools(meant)), new Set(splitTools(seen))];
    return (
      [...listed].every((tool) => given.has(tool)) &&
      [...given].every((tool) => listed.has(tool) || !isClientTool(tool))
    );
  }
  if (key === 'name' || PROSE_KEYS.has(key)) {
    const isText =
      typeof seen === 'string' || (typeof seen !== 'object' && (kind !== 'agent' || typeof meant !== 'string'));
    if (typeof meant === 'object') return true;
    return (
      isText &&
      (key === 'name' ? kind !== 'agent' || letters(seen) === letters(meant) : letters(seen).includes(letters(meant)))
    );
  }
  return key === 'argument-hint' || letters(JSON.stringify(seen)) === letters(JSON.stringify(meant));
}

/** A line that belongs to no key can become a comment, unless it may have been meant to limit the tools. */
export function hasUnclearStray({ lines }: Document, { strays, entries }: Frontmatter): boolean {
  const afterTools = new Set(
    entries.filter(({ key }) => TOOL_KEYS.test(key)).map((entry) => entry.line + entry.lines.length),
  );
  return strays.some((line) => {
    const text = lines[line - 1] ?? '';
    return /^\W{0,9}(?:\w+[ _-]?)?tools\b/i.test(text.slice(0, 40)) || (afterTools.has(line) && /^\w/.test(text));
  });
}

function markFaults(document: Document, { startLine }: Frontmatter, kind: Kind): ClientFault[] {
  if (startLine > 1)
    return [fault('displaced', 1, `There is text or a blank line before the first ---, so ${outcome(kind)}`)];
  if (/^---[ \t]*$/.test(document.lines[0] ?? '')) return [];
  return [fault('opening-mark', 1, `The first line is not exactly ---, so ${outcome(kind)}`)];
}

function valueFault(document: Document, key: string, seen: unknown, kind: Kind): ClientFault {
  const line = document.lineOf(key);
  if (key === 'tools') {
    return fault(
      'lost-tools',
      line,
      seen === undefined
        ? 'The client misses "tools", so the agent gets every tool'
        : 'The client reads other tools than are written',
    );
  }
  if (kind === 'agent' && typeof seen !== 'string' && (key === 'name' || key === 'description')) {
    return fault('cut-value', line, `The client does not read "${key}" as text, so it drops the agent`);
  }
  const isCut = typeof seen === 'string' && PROSE_KEYS.has(key);
  return fault(
    'cut-value',
    line,
    isCut ? `The client cuts "${key}" after "${seen.trim().slice(-40)}"` : `The client misreads "${key}"`,
  );
}

function readingFaults(document: Document, frontmatter: Frontmatter, kind: Kind): ClientFault[] {
  const { text, data } = document;
  const { startLine, sourceStart, sourceEnd, simple, error } = frontmatter;
  const source = text.slice(sourceStart, sourceEnd);
  const end = source.indexOf('---');
  if (simple && end === -1 && !/^(?:true|false|[+.\d]\S*)$/im.test(`${data.name}\n${data.description}`)) return [];

  const repairable = !hasUnclearStray(document, frontmatter);
  const lines = (end === -1 ? source.replace(/\n$/, '') : source.slice(0, end)).split('\n');
  const seen = readAsClient(lines, document.raw.slice(0, sourceEnd).includes('\r\n'));
  const early = fault(
    'early-end',
    startLine + lines.length,
    `The client ends the frontmatter at the --- on this line${seen ? '' : `, and so ${outcome(kind)}`}`,
    repairable,
  );
  if (!seen && end !== -1) return [early];
  if (!seen) {
    const why = error ? ` (${error.message})` : '';
    return [
      fault(
        'invalid-yaml',
        error?.line ?? startLine,
        `The frontmatter is not valid YAML${why}, so ${outcome(kind)}`,
        repairable,
      ),
    ];
  }
  const misread = Object.keys(data).filter((key) => !isReadWhole(key, data[key], seen[key], kind));
  const faults = misread.map((key) => valueFault(document, key, seen[key], kind));
  return end === -1 ? faults : [early, ...faults.filter(({ code }) => code === 'lost-tools')];
}

function agentFaults(document: Document): ClientFault[] {
  const { name, description, tools, hooks } = document.data;
  const faults: ClientFault[] = [];
  const add = (code: ClientFault['code'], key: string, problem: string, repairable: boolean): void => {
    faults.push(fault(code, document.lineOf(key), `${problem}, so ${outcome('agent')}`, repairable));
  };
  if (typeof name !== 'string' || name === '') add('no-name', 'name', 'There is no "name"', true);
  else if (refusesName(name))
    add('bad-name', 'name', 'The name has a colon, starts with a hyphen or is too long', true);
  if (typeof description !== 'string' || description === '')
    add('no-description', 'description', 'There is no "description"', false);
  if (refusesHooks(hooks))
    add('bad-hooks', 'hooks', '"hooks" does not have the shape that settings.json gives it', false);
  const isEmpty =
    tools === undefined ||
    tools === null ||
    tools === false ||
    JSON.stringify(tools) === '[]' ||
    JSON.stringify(tools) === '{}';
  if (!isEmpty && typeof tools !== 'string' && splitTools(tools).length === 0) {
    faults.push(
      fault(
        'lost-tools',
        document.lineOf('tools'),
        '"tools" is not a list of names, so the client takes no tool from it',
        false,
      ),
    );
  }
  return faults;
}

function absenceFaults({ text }: Document, kind: Kind): ClientFault[] {
  if (findOpening(text) && /^(?:name|description):/m.test(text.slice(0, 1000))) {
    return [fault('unclosed', 1, `The frontmatter has no closing ---, so ${outcome(kind)}`, false)];
  }
  // A skill or a command needs none: the client describes it by its first line.
  return kind === 'agent' ? [fault('no-frontmatter', 1, `There is no frontmatter, so ${outcome(kind)}`, false)] : [];
}

/** Every way in which Claude Code would drop this file, cut a value or lose its tools. Other kinds it never reads. */
export function clientFaults(document: Document, kind: Kind): ClientFault[] {
  if (kind !== 'agent' && kind !== 'skill' && kind !== 'command') return [];
  const { frontmatter, encoding } = document;
  const faults = encoding === 'utf8' ? [] : [fault('encoding', 1, 'The file is UTF-16, which the client cannot read')];
  if (!frontmatter) return [...faults, ...absenceFaults(document, kind)];
  if (frontmatter.language !== 'yaml') {
    return [fault('language', frontmatter.startLine, `The frontmatter is not YAML, so ${outcome(kind)}`, false)];
  }
  faults.push(...markFaults(document, frontmatter, kind), ...readingFaults(document, frontmatter, kind));
  return kind === 'agent' ? [...faults, ...agentFaults(document)] : faults;
}
