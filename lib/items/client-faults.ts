import { rememberedFor } from '../core/remembered.ts';
import type { Document } from '../syntax/document.ts';
import { findOpening } from '../syntax/frontmatter/find-block.ts';
import { firstMarkOf, hasFieldLine } from '../syntax/frontmatter/glance.ts';
import type { Frontmatter } from '../syntax/frontmatter/read-frontmatter.ts';
import { markExamples, PROSE_KEYS } from '../syntax/frontmatter/split-entries.ts';
import { TomlDocument } from '../syntax/toml-document.ts';
import { forgivesBrackets, readAsClient, refusesHooks, refusesName } from './client-reading.ts';
import type { Kind } from './item.ts';
import type { Loading } from './kinds/kind.ts';
import { KINDS } from './kinds/kinds.ts';
import { isReadWhole, TOOL_KEYS } from './read-whole.ts';
import { correctCase, isClientTool, splitTools } from './tools.ts';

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
  /** The client reads the file after all. An install still repairs it, since locked bytes depend on that. */
  isForgiven?: boolean;
}

function fault(code: ClientFault['code'], line: number, message: string, repairable: boolean = true): ClientFault {
  return { code, line, message, repairable };
}

export const DROPS_AGENT = 'the client drops the agent';

function outcome(loading: Loading): string {
  return loading.needsFrontmatter ? DROPS_AGENT : 'the client ignores all of the frontmatter';
}

/** A line that belongs to no key can become a comment, unless it may have been meant to limit the tools. */
function hasUnclearStray({ index }: Document, { strays, entries }: Frontmatter): boolean {
  const lists = entries.filter(({ key }) => TOOL_KEYS.has(key));
  const afterList = new Set(lists.map((entry) => entry.line + entry.lines.length));
  return strays.some((line) => {
    const text = index.slice(line);
    return /^\W{0,9}(?:\w+[ _-]?)?tools\b/i.test(text.slice(0, 40)) || (afterList.has(line) && /^\w/.test(text));
  });
}

/** Whether a line such as ` tools: Read` or `tools = Read` was meant as a key that the agent does not have. */
function meansToolKey(text: string, next: string, data: Frontmatter['data']): boolean {
  const [key, denies] = /^\W{0,20}(?:allowed[ _-]?|(disallowed)[ _-]?)?tools(?=["']?\s*[:=：]|\s+\w)/i.exec(text) ?? [];
  if (key === undefined || (denies ? 'disallowedTools' : 'tools') in data) return false;
  const first = /\w+/.exec(`${text.slice(key.length)} ${next}`)?.[0];
  return first === undefined || isClientTool(first) || correctCase(first) !== undefined;
}

/** A repair would make such a line part of the text above it, and the agent would load with no limit. */
function mistypedToolKeys({ entries, data }: Frontmatter): ClientFault[] {
  const message =
    'This line seems meant to limit the tools, but it is not a key: start it with "tools:" or "disallowedTools:"';
  return entries.flatMap(({ key, line, lines }) => {
    if (typeof data[key] !== 'string') return [];
    const examples = markExamples(lines);
    const at = lines.findIndex((text, n) => n > 0 && !examples[n] && meansToolKey(text, lines[n + 1] ?? '', data));
    return at === -1 ? [] : fault('lost-tools', line + at, message, false);
  });
}

function markFaults({ text }: Document, { startLine }: Frontmatter, loading: Loading): ClientFault[] {
  if (startLine > 1) return [fault('displaced', 1, `Something comes before the first ---, so ${outcome(loading)}`)];
  if (firstMarkOf(text)?.trimEnd() === '---') return [];
  return [fault('opening-mark', 1, `The first line is not exactly ---, so ${outcome(loading)}`)];
}

function describeMisreading(key: string, seen: unknown, loading: Loading): string {
  if (key === 'tools' && seen === undefined) return 'misses "tools", so the agent gets every tool';
  if (typeof seen === 'string' && PROSE_KEYS.has(key)) return `cuts "${key}" after "${seen.trim().slice(-40)}"`;
  const isDropped = loading.needsFrontmatter && typeof seen !== 'string' && (key === 'name' || key === 'description');
  return isDropped ? `does not read "${key}" as text, so it drops the agent` : `misreads "${key}"`;
}

function valueFaults(document: Document, seen: Record<string, unknown>, loading: Loading): ClientFault[] {
  return Object.entries(document.data).flatMap(([key, meant]) => {
    if (isReadWhole(key, meant, seen[key], loading)) return [];
    const message = `The client ${describeMisreading(key, seen[key], loading)}`;
    return fault(key === 'tools' ? 'lost-tools' : 'cut-value', document.lineOf(key), message);
  });
}

/** We read `name: 42` as text. The client does not. */
function mayNotBeText({ name, description }: Frontmatter['data']): boolean {
  return [name, description].some((value) => typeof value === 'string' && /^(?:true|false|[+.\d]\S*)$/i.test(value));
}

/** Composing an item and gating it both ask, and a YAML parse is slow. */
const readOnce = rememberedFor((_: Document, lines: string[], crlf: boolean) => readAsClient(lines, crlf));

function readingFaults(document: Document, frontmatter: Frontmatter, loading: Loading): ClientFault[] {
  const { startLine, sourceStart, sourceEnd, simple, error, data } = frontmatter;
  const source = document.text.slice(sourceStart, sourceEnd);
  const end = source.indexOf('---');
  if (simple && end === -1 && !mayNotBeText(data)) return [];

  const lines = (end === -1 ? source.replace(/\n$/, '') : source.slice(0, end)).split('\n');
  const crlf = document.raw.slice(0, sourceEnd).includes('\r\n');
  const seen = readOnce(document, lines, crlf);
  const misread = seen ? valueFaults(document, seen, loading) : [];
  const repairable = !hasUnclearStray(document, frontmatter);
  if (end !== -1) {
    const message = `The client takes the --- on this line for the end of the frontmatter${seen ? '' : `, so ${outcome(loading)}`}`;
    const lostTools = misread.filter(({ code }) => code === 'lost-tools');
    return [fault('early-end', startLine + lines.length, message, repairable), ...lostTools];
  }
  if (seen) return misread;
  const message = `The frontmatter is not valid YAML${error ? ` (${error.message})` : ''}, so ${outcome(loading)}`;
  const isForgiven = crlf && forgivesBrackets(lines);
  return [{ ...fault('invalid-yaml', error?.line ?? startLine, message, repairable), isForgiven }];
}

/** Such as the `write: false` map of another client. */
function hasNoToolNames(tools: unknown): boolean {
  if (!tools || typeof tools === 'string') return false;
  return splitTools(tools).length === 0 && (typeof tools !== 'object' || Object.keys(tools).length > 0);
}

function agentFaults(document: Document): ClientFault[] {
  const { name, description, tools, hooks } = document.data;
  const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
  const dropped = outcome(KINDS.agent.loading);
  const faults: ClientFault[] = [];
  const add = (code: ClientFault['code'], key: string, message: string): void => {
    faults.push(fault(code, document.lineOf(key), message, key === 'name'));
  };
  if (!isText(name)) add('no-name', 'name', `There is no "name", so ${dropped}`);
  else if (refusesName(name))
    add('bad-name', 'name', `The name has a colon, starts with - or is too long, so ${dropped}`);
  if (!isText(description)) add('no-description', 'description', `There is no "description", so ${dropped}`);
  if (refusesHooks(hooks)) add('bad-hooks', 'hooks', `"hooks" is not shaped as in settings.json, so ${dropped}`);
  if (hasNoToolNames(tools)) add('lost-tools', 'tools', '"tools" is not a list of names, so the agent gets no tool');
  return faults;
}

function absenceFaults({ text }: Document, loading: Loading): ClientFault[] {
  if (findOpening(text) && hasFieldLine(text.slice(0, 1000), 'name', 'description')) {
    return [fault('unclosed', 1, `The frontmatter has no closing ---, so ${outcome(loading)}`, false)];
  }
  // A skill or a command needs none: the client describes it by its first line.
  return loading.needsFrontmatter
    ? [fault('no-frontmatter', 1, `There is no frontmatter, so ${outcome(loading)}`, false)]
    : [];
}

/** Every way in which Claude Code would drop this file, cut a value or lose its tools. Other kinds it never reads. */
export function clientFaults(document: Document, kind: Kind): ClientFault[] {
  const { loading } = KINDS[kind];
  // Another client's TOML is translated before it lands.
  if (!loading || document instanceof TomlDocument) return [];
  const { frontmatter, encoding } = document;
  const faults = encoding === 'utf8' ? [] : [fault('encoding', 1, 'The file is UTF-16, which the client cannot read')];
  if (!frontmatter) return [...faults, ...absenceFaults(document, loading)];
  if (frontmatter.language !== 'yaml') {
    return [fault('language', frontmatter.startLine, `The frontmatter is not YAML, so ${outcome(loading)}`, false)];
  }
  if (document.crOnly) faults.push(fault('encoding', 1, `The lines end in a bare CR, so ${outcome(loading)}`));
  const misread = readingFaults(document, frontmatter, loading);
  faults.push(...markFaults(document, frontmatter, loading), ...misread);
  if (!loading.needsFrontmatter) return faults;
  return [...faults, ...(misread.length > 0 ? mistypedToolKeys(frontmatter) : []), ...agentFaults(document)];
}
