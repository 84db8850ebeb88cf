import { parseOrNothing } from '../core/json.ts';
import { secretsIn } from '../core/secrets.ts';
import { REFERENCE } from '../items/servers/variables.ts';
import type { JsonPath } from '../syntax/jsonc.ts';

// Most tokens have no shape of their own. In settings, the name beside a value tells what it is.

const SECRET_NAME =
  /(?:^|[_-])(?:(?:api|access|auth|client|private|secret)[_-]?(?:key|token|secret)|token|secret|pass(?:word|wd)?|pat|authorization|cookie)$/i;
/** Plugins for Claude Cowork mark what their user is to fill in as `~~name`. */
const STAND_IN =
  /example|sample|your|dummy|default|placeholder|redacted|here|change.?me|replace|xxx|\.\.\.|[<>{}]|^["']?[$`]|^(?:password|secret|~~[a-z_-]+)$/i;
/** A word of six characters or more that is no path, no flag and no variable's name. */
const TOKEN = /^(?![A-Z]+(?:_[A-Z]+)+$)[^\s/-]\S{5,}$/;

export interface LiteralSecret {
  path: JsonPath;
  value: string;
}

/** A text under its own name, and the values inside it, as in `--token=VALUE`, `?token=VALUE` and `https://me:VALUE@host`. A sentence after a colon is none. */
function namedValues(name: string, text: string): [name: string, value: string][] {
  const inside = text.matchAll(
    /(?:^|[?&\s])([\w-]{1,80})(?:=|: ?(?![A-Z][a-z]+ [A-Za-z]+ ))(?=((?:Bearer )?[^&\s]{1,4000}))/g,
  );
  const password = /:\/\/[^/:@\s]{0,200}:([^/@\s]{1,200})@/.exec(text)?.[1] ?? '';
  return [
    [name, text],
    ['password', password],
    ...Array.from(inside, ([, key = '', value = '']): [string, string] => [key, value]),
  ];
}

/** Every secret that is written out in some settings. A variable's default is as literal as any other text. */
export function literalSecretsIn(settings: unknown, path: JsonPath = [], name: string = ''): LiteralSecret[] {
  if (Array.isArray(settings)) {
    const flagBefore = (at: number): string => /^-[\w-]+$/.exec(String(settings[at - 1]))?.[0] ?? '';
    return settings.flatMap((inner, at) => literalSecretsIn(inner, [...path, at], flagBefore(at)));
  }
  if (typeof settings !== 'string') {
    return Object.entries(Object(settings)).flatMap(([key, inner]) => literalSecretsIn(inner, [...path, key], key));
  }
  return namedValues(name, settings.replace(REFERENCE, '$2')).flatMap(([key, text]) => {
    const value = text.replace(/^(?:Bearer|Basic|Token)\b ?/i, '');
    const isNamed = SECRET_NAME.test(key) && TOKEN.test(value) && !STAND_IN.test(value);
    return isNamed || secretsIn(value).length > 0 ? { path, value } : [];
  });
}

/** A text that quotes some settings, with each of their secrets hidden. The settings are values, or the bytes of JSON. */
export function hideSecretsOf(settings: readonly unknown[], text: string): string {
  const secrets = literalSecretsIn(settings.map((one) => (Buffer.isBuffer(one) ? parseOrNothing(one) : one)));
  return secrets.reduce((hidden, { value }) => hidden.replaceAll(JSON.stringify(value).slice(1, -1), '[secret]'), text);
}
