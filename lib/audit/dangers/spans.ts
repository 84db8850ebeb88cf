import type { Language } from './danger.ts';
import type { Span } from './tokens.ts';

const LONGEST_SCRIPT = 64_000;
const BEFORE = 600;
const AFTER = 400;

/** Words that a danger in JavaScript has in it or beside it, and that libraries seldom use. */
const TELLING =
  /\beval[()]|\bexecSync\(|\bFunction\(|\brunIn\w{0,4}Context|\bvm\.Script|\b(?:curl|wget|homedir|HOME|id_rsa|netrc|npmrc|powershell)\b|\.ssh\b|\.aws\b|\brm -|\brmSync\(["'`]\/|\/bin\/(?:ba)?sh|["'](?:ba)?sh["']|base64 -|stringify\(process\.env\)/g;

/**
 * JavaScript past a certain length is a bundle of libraries, and following all of it would take most of an install's
 * time. There, only what lies around a telling word is followed.
 */
export function spansToFollow(text: string, language: Language): Span[] {
  if (language !== 'javascript' || text.length <= LONGEST_SCRIPT) return [[0, text.length]];
  const spans: Span[] = [];
  for (const { index: offset } of text.matchAll(TELLING)) {
    const last = spans.at(-1);
    if (last && last[1] >= offset - BEFORE) last[1] = offset + AFTER;
    else spans.push([offset - BEFORE, offset + AFTER]);
  }
  return spans;
}
