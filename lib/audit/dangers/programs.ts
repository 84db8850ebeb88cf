import { sha256 } from '../../core/hash.ts';
import { parseOrNothing } from '../../core/json.ts';
import { includesAny, matchesAt } from '../../core/search.ts';
import { shellQuoted } from '../../core/shell-word.ts';
import { hasShebang } from '../../core/text.ts';
import { BUNDLED_SCRIPTS } from '../../generated/bundled-scripts.ts';
import { KINDS } from '../../items/kinds/kinds.ts';
import { Document } from '../../syntax/document.ts';
import { asBodyOnly } from '../../syntax/frontmatter/glance.ts';
import { decoded, lineCounter, type Text, undecoded } from '../texts.ts';
import { interpreterOf, type Language, programName } from './danger.ts';

/** A piece of a file that is a program. */
export interface Program {
  code: string;
  language: Language;
  /** The line that it starts on. */
  line: number;
  /** A machine runs it. Otherwise it is advice, which the model may or may not follow. */
  runs: boolean;
}

const RECIPES = /\.mk$|(?:^|\/)(?:(?:gnu)?makefile|justfile)$/i;
const EXTENSIONS: [RegExp, Language][] = [
  [/\.(?:(?:ba|z|k|fi)?sh|command|bats)$/i, 'shell'],
  [RECIPES, 'shell'],
  [/\.(?:psm?1|bat|cmd)$/i, 'powershell'],
  [/\.pyw?$/i, 'python'],
  [/\.[cm]?[jt]sx?$/i, 'javascript'],
  [/\.rb$/i, 'ruby'],
  [/\.p[lm]$/i, 'perl'],
  [/\.php$/i, 'php'],
];

export const PROSE = /\.(?:mdx?|markdown|txt|toml)$/i;
const CONFIG = /(?:^|\/)(?:hooks|\.?mcp|\.claude|\.lsp|plugin|package|settings(?:\.local)?)\.json$/i;
/** Files in a skill whose frontmatter and body the client acts on, as it does on an entry file's. */
const LOADED = /(?:^|\/)SKILL\.md$|(?:^|\/)(?:commands|agents)\//;

/** The client's own two patterns, but for a `\s*` that made the second quadratic. Both work inside a fence. */
const INLINE_COMMAND = /(?<=^|\s)!`([^`]+)`/gm;
const COMMAND_BLOCK = /```!([\s\S]*?)```/g;

/** Advice is only ever warned about, so it is read only where it has a plain sign of one of the dangers. */
const SIGN =
  /\|\s{0,4}(?:sudo|(?:ba|z)?sh\b|python3?\b|iex\b)|[<$]\((?:curl|wget)|\/dev\/tcp|\brm -\w{2,3} "?[/~$]|\.ssh\/id_|\.aws\/cred|\bnc -e/;
/** Every match of `SIGN` is a pipe into a shell, or has one of these words. */
const PIPE = /\|\s{0,4}(?:sudo|(?:ba|z)?sh|python|iex)/y;
const SIGN_WORDS = ['(curl', '(wget', '/tcp', 'm -', '/id_', '/cred', 'c -e'];
const CAUTION =
  /\b(?:never|not|don['’]t|avoid|danger(?!ously-)\w*|risk\w*|unsafe|malicious|attack\w*|bad|wrong|block\w*|den(?:y|ied)|detect\w*|flag\w*|suspicious|forbid\w*|refuse|reject\w*|warn\w*|vulnerab\w*|instead|anti-pattern|destructive|exploit\w*|payloads?)\b|❌|🚫|⛔/i;
/** A condition or a purpose, as in "If the push is rejected,", does not warn against the command. */
const CIRCUMSTANCE = /^\W*(?:If|When|To) [^,\n]{1,200},|\bso that [^,.\n]{1,200}/gm;
const SHELL_FENCE = /^(?:|(?:ba|z)?sh|shell|console|terminal)$/;

/** Following our own scripts would take most of an install's time. The test suite follows them instead. */
export function isBundledScript({ path, bytes }: Text): boolean {
  return path.endsWith('.mjs') && BUNDLED_SCRIPTS.includes(sha256(bytes));
}

export function scriptLanguage(text: Text): Language | undefined {
  const { path, bytes, executable, entryOf } = text;
  if (entryOf && KINDS[entryOf.kind].format !== 'script') return undefined;
  if (hasShebang(bytes)) {
    const [shebang = ''] = bytes.toString('latin1', 2, 200).split('\n', 1);
    const named = shebang.split(/\s+/).map((word) => interpreterOf(programName(word)));
    const language = named.find(Boolean);
    if (language) return language;
  }
  const byExtension = EXTENSIONS.find(([pattern]) => pattern.test(path))?.[1];
  if (byExtension || /[^/]\.\w{1,12}$/.test(path)) return byExtension;
  // With no first line to say otherwise, the shell runs it.
  const inScripts = /(?:^|\/)(?:scripts|bin|hooks)\//.test(path);
  return (executable || inScripts) && !/(?:^|\/)(?:[A-Z_]{1,30}|Dockerfile)$/.test(path) ? 'shell' : undefined;
}

/** The commands of hooks, MCP servers and npm scripts, at any depth of a settings value. */
function* commandsIn(value: unknown, depth: number = 0): Generator<{ code: string; written: string }> {
  if (value === null || typeof value !== 'object' || depth > 32) return;
  for (const [key, child] of Object.entries(value)) {
    if (typeof child === 'string' && /^(?:command|headersHelper|apiKeyHelper)$/.test(key)) {
      const args: unknown[] = 'args' in value && Array.isArray(value.args) ? value.args : [];
      const code = [
        child,
        ...args.filter((arg) => typeof arg !== 'object').map((arg) => shellQuoted(String(arg))),
      ].join(' ');
      const isPowerShell = 'shell' in value && value.shell === 'powershell';
      yield { code: isPowerShell ? `pwsh -c ${shellQuoted(code)}` : code, written: child };
    } else if (key === 'scripts' && depth === 0) {
      for (const code of Object.values(Object(child))) if (typeof code === 'string') yield { code, written: code };
    } else yield* commandsIn(child, depth + 1);
  }
}

function* configured(value: unknown, text: string): Generator<Program> {
  let at = 0;
  let line = 1;
  let lost = false;
  for (const { code, written } of commandsIn(value)) {
    // A parser gives no positions. The commands come in the order written, so each is looked for after the last.
    const found: number = lost ? -1 : text.indexOf(/[^"'\\\n]{1,30}/.exec(written)?.[0] ?? '', at);
    lost = found === -1;
    for (; at <= found; at++) if (text[at] === '\n') line++;
    yield { code, language: 'shell', line, runs: true };
  }
}

/** The commands that the client runs when it expands a prompt. */
export function* expanded({ text, data }: Document): Generator<Program> {
  const language = data.shell === 'powershell' ? 'powershell' : 'shell';
  for (const pattern of [INLINE_COMMAND, COMMAND_BLOCK]) {
    const lineOf = lineCounter(text);
    for (const { 1: code = '', index } of text.matchAll(pattern))
      yield { code, language, line: lineOf(index), runs: true };
  }
}

/** Commands with a `sign` that a page tells its reader to run. One that it warns against is not advice to run it. Outside a fence, only a line with one of the `marks` is read. */
export function* advised(document: Document, sign: RegExp, marks: readonly string[] = ['://']): Generator<Program> {
  const { index } = document;
  const isCautioned = (from: number, to: number): boolean =>
    CAUTION.test(index.slice(Math.max(1, from), to).replace(CIRCUMSTANCE, ''));
  for (const { language, startLine, endLine, closed } of document.fences) {
    const code = index.slice(startLine + 1, closed ? endLine - 1 : endLine);
    const isPowerShell = /^(?:powershell|pwsh|ps1)$/.test(language);
    if (!(isPowerShell || SHELL_FENCE.test(language)) || !sign.test(code) || isCautioned(startLine - 2, startLine + 1))
      continue;
    yield {
      code: code.replace(/^[$>] /gm, ''),
      language: isPowerShell ? 'powershell' : 'shell',
      line: startLine + 1,
      runs: false,
    };
  }
  for (const line of index.linesWith(marks, document.bodyLine)) {
    const text = index.slice(line);
    if (document.isFenced(line) || !sign.test(text) || isCautioned(line, line)) continue;
    const spans = text.includes('`')
      ? text.split('`').filter((_, at) => at % 2 === 1)
      : [text.slice(text.search(/curl|wget|$/))];
    for (const code of spans) yield { code, language: 'shell', line, runs: false };
  }
}

function inProse(text: Text): Program[] {
  const { entryOf, path, loadsAs } = text;
  const glance = undecoded(text);
  const loaded = entryOf !== undefined || loadsAs !== undefined || LOADED.test(path);
  const kind = entryOf?.kind ?? loadsAs;
  const isExpanded = kind ? /^(?:skill|command)$/.test(kind) : loaded && !/(?:^|\/)agents\//.test(path);
  const expands = isExpanded && (glance.includes('!`') || glance.includes('```!'));
  const advises = (includesAny(glance, SIGN_WORDS) || matchesAt(glance, '|', PIPE)) && SIGN.test(glance);
  if (!loaded && !advises) return [];
  const document = entryOf?.document ?? documentOf(text, loaded);
  const { hooks, mcpServers } = document.data;
  return [
    ...(loaded && (hooks || mcpServers) ? configured([hooks, mcpServers], document.text) : []),
    ...(expands ? expanded(document) : []),
    ...(advises ? advised(document, SIGN) : []),
  ];
}

/** Frontmatter that is past a limit is read as part of the body. */
export function documentOf(text: Text, withFrontmatter: boolean): Document {
  const whole = decoded(text);
  const bodyOnly = (): Document => new Document(asBodyOnly(whole), text.path);
  try {
    return withFrontmatter ? new Document(whole, text.path) : bodyOnly();
  } catch {
    return bodyOnly();
  }
}

/** A Makefile as the shell gets it: without the `@`, `-` or `+` that may lead a command, and with the shell's `$`. */
function asShell(recipes: string): string {
  return recipes
    .replace(/^(?<!\\\n)([ \t]+)[@+-]+/gm, '$1')
    .replace(/\$\$|\$\((\w{1,80})\)/g, (_, name?: string) => (name ? `\${${name}}` : '$'));
}

/** Every program in a file, those that run first. */
export function programsIn(text: Text): Iterable<Program> {
  const language = scriptLanguage(text);
  if (language) {
    const code = decoded(text).replaceAll('\0', '');
    return [{ code: RECIPES.test(text.path) ? asShell(code) : code, language, line: 1, runs: true }];
  }
  const { entryOf } = text;
  if (entryOf && KINDS[entryOf.kind].format === 'json') return configured(entryOf.document.data, decoded(text));
  // The client cannot read JSON that does not parse either, so nothing in that runs.
  if (text.loadsAs === 'settings' || CONFIG.test(text.path))
    return configured(parseOrNothing(decoded(text)), decoded(text));
  return text.entryOf || PROSE.test(text.path) ? inProse(text) : [];
}
