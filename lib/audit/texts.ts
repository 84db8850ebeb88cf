import { isAscii } from 'node:buffer';
import { rememberedFor } from '../core/remembered.ts';
import { hasShebang, withoutBom } from '../core/text.ts';
import type { Item, ItemFile, Kind } from '../items/item.ts';
import { KINDS } from '../items/kinds/kinds.ts';
import type { Problem, Rule } from './rule.ts';

/** A file for the security rules to read. */
export interface Text {
  /** Relative to the item's folder. */
  path: string;
  /** The item whose entry file this is. */
  entryOf?: Item;
  /** What the client loads it as, where its plugin's manifest says so. */
  loadsAs?: Kind | 'settings';
  executable: boolean;
  bytes: Buffer;
  undecoded?: string;
}

const MEDIA =
  /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|tgz|[ot]tf|woff2?|mp[34]|wav|wasm|(?:doc|xls|ppt)x|pyc|so|dll|exe)$/i;
const WRITTEN = /\.(?:md|txt|json|ya?ml|toml|\w{0,2}sh|[cm]?[jt]s|py|ps1|bat|cmd|rb|pl|php)$/i;

function isUtf16(bytes: Buffer): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xfe;
}

/** A shell runs a script with a stray NUL in it, so a NUL alone does not make a file binary. */
function isBinary(path: string, bytes: Buffer): boolean {
  if (WRITTEN.test(path) || hasShebang(bytes)) return false;
  return bytes.subarray(0, MEDIA.test(path) ? 8192 : 80).includes(0);
}

export function toTexts(files: readonly ItemFile[]): Text[] {
  return files.flatMap(({ path, executable, read }) => {
    const bytes = read();
    if (isBinary(path, bytes)) return [];
    return { path, executable, bytes: isUtf16(bytes) ? Buffer.from(bytes.toString('utf16le', 2)) : bytes };
  });
}

function rolesIn(item: Item): Map<string, Text['loadsAs']> {
  const { members, settingsFiles } = KINDS[item.kind].contents ?? {};
  const prompts = (members?.(item) ?? []).map(({ path, kind }) => [path, kind] as const);
  const settings = (settingsFiles?.(item) ?? []).map((path) => [path, 'settings'] as const);
  return new Map<string, Text['loadsAs']>([...prompts, ...settings]);
}

/** The rules look at one item after another, so they share the texts of the last. */
let last: { item: Item; texts: Text[] } | undefined;

/** The entry file first. */
export function textsOf(item: Item): Text[] {
  if (last?.item === item) return last.texts;
  const path = item.path.slice(item.path.lastIndexOf('/') + 1);
  const bytes = isUtf16(item.bytes) ? Buffer.from(item.document.raw) : item.bytes;
  const roles = rolesIn(item);
  const others = toTexts(item.files).map((text) => ({ ...text, loadsAs: roles.get(text.path) }));
  last = {
    item,
    texts: [{ path, entryOf: item, executable: KINDS[item.kind].format === 'script', bytes }, ...others],
  };
  return last.texts;
}

export function isHook({ entryOf, path }: Text): boolean {
  return entryOf?.kind === 'hook' || /(?<![^/])hooks\//.test(path);
}

/** For a first look. Taking each byte as a character costs a copy, where decoding UTF-8 costs a pass. */
export function undecoded(text: Text): string {
  const { bytes, entryOf } = text;
  text.undecoded ??= entryOf && isAscii(bytes) ? entryOf.document.raw : bytes.toString('latin1');
  return text.undecoded;
}

export function decoded({ bytes, entryOf }: Text): string {
  return entryOf?.document.text ?? withoutBom(bytes.toString()).replaceAll('\r\n', '\n');
}

/** Gives the lines of offsets that come in rising order, reading the text only once. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let end = text.indexOf('\n');
  return (offset) => {
    for (; end !== -1 && end < offset; end = text.indexOf('\n', end + 1)) line++;
    return line;
  };
}

/** The parts of a rule that reads every file that would land: an item's own, and the loose ones of each origin. */
export function overEveryText(
  check: (text: Text, item: Item | undefined, beside: readonly Text[]) => Iterable<Problem>,
): Pick<Rule, 'reads' | 'appliesTo' | 'check' | 'checkFiles' | 'checkAll'> {
  const checkFiles = (files: readonly ItemFile[]): Problem[] =>
    toTexts(files).flatMap((text, _, texts) =>
      [...check(text, undefined, texts)].map((problem) => ({ ...problem, file: text.path })),
    );
  const checkItem = (item: Item): Problem[] =>
    textsOf(item).flatMap((text, _, texts) =>
      [...check(text, item, texts)].map((problem) => (text.entryOf ? problem : { ...problem, file: text.path })),
    );
  // The gate sees an item again in each plan that is made after another has been held back.
  return {
    reads: 'landed',
    appliesTo: () => true,
    check: rememberedFor(checkItem),
    checkFiles,
    checkAll: (_, { origins }) =>
      origins.flatMap((origin) =>
        checkFiles(origin.looseFiles).map(({ file = '', ...problem }) => ({
          ...problem,
          item: { name: origin.plugin ?? file, path: file, origin },
        })),
      ),
  };
}
