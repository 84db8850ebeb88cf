import { withLf } from '../core/hash.ts';
import { compareText } from '../core/text.ts';
import type { Item } from '../items/item.ts';

/** Folders of samples, old versions and translations, and those of other clients. */
const SIDELINE =
  /(?:^|\/)(?:tests?|examples?|samples?|templates?|docs?|archived?|backups?|deprecated|legacy|old|\.(?!claude\/|agents\/)[^/]+)\//i;

function rank({ native, path }: Item): number {
  return (native ? 0 : 2e6) + (SIDELINE.test(path) ? 1e6 : 0) + path.split('/').length;
}

function sameBytes(a: Buffer, b: Buffer): boolean {
  return a.equals(b) || withLf(a).equals(withLf(b));
}

function isIdentical(a: Item, b: Item): boolean {
  if (a.files.length !== b.files.length || a.escapes.length + b.escapes.length > 0) return false;
  if (!sameBytes(a.bytes, b.bytes)) return false;
  try {
    return a.files.every((file, index) => {
      const twin = b.files[index];
      return twin?.path === file.path && twin.executable === file.executable && sameBytes(file.read(), twin.read());
    });
  } catch {
    return false;
  }
}

/** Sorts by kind and name, and namesakes by preference. Of identical namesakes only the first is kept. */
export function inOrderOfPreference(items: readonly Item[]): Item[] {
  const sorted = items.toSorted(
    (a, b) =>
      compareText(a.kind, b.kind) || compareText(a.name, b.name) || rank(a) - rank(b) || compareText(a.path, b.path),
  );
  let namesakes: Item[] = [];
  return sorted.filter((item) => {
    if (namesakes[0]?.kind !== item.kind || namesakes[0].name !== item.name) namesakes = [];
    if (namesakes.some((earlier) => isIdentical(earlier, item))) return false;
    namesakes.push(item);
    return true;
  });
}
