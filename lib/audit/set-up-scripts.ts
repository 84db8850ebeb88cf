import { basename } from 'node:path/posix';
import type { Item } from '../items/item.ts';
import type { LineIndex } from '../syntax/line-index.ts';
import { programsIn, scriptLanguage } from './dangers/programs.ts';
import { isKnownAddress } from './known-installers.ts';
import { isHook, type Text } from './texts.ts';

const SETS_UP = /(?<![a-z])(?:install|set-?up|bootstrap|deps|dependencies|prerequisites)(?![a-z])/i;
const SHELL_SCRIPT = /\.(?:(?:ba|z)?sh|ps1)$/;

/** A hook, a server or an inline command among the files `beside` it names the script. */
function isStartedByClient(script: Text, beside: readonly Text[]): boolean {
  const mayStart = (text: Text): boolean => isHook(text) || !scriptLanguage(text);
  const names = (text: Text): boolean =>
    [...programsIn(text)].some(({ code, runs }) => runs && code.includes(basename(script.path)));
  return isHook(script) || beside.some((text) => mayStart(text) && names(text));
}

/** A shell script that is named for setting up, or belongs to a skill that is, and that a person or the model must start. */
export function isSetUpScript(script: Text, item: Item | undefined, beside: readonly Text[]): boolean {
  const names = `${basename(script.path)} ${item?.kind === 'skill' ? item.name : ''}`;
  return SETS_UP.test(names) && SHELL_SCRIPT.test(script.path) && !script.entryOf && !isStartedByClient(script, beside);
}

/** What may stand before a command, so that it is in no string or comment. */
const LEAD = String.raw`^(?:[^'"#\`]*(?:;|&&|\|\|) )?(?:if |then |! |[A-Z_]+=\w+ )*`;
/** One address, and no option that could lead elsewhere, such as `--resolve`. */
const DOWNLOAD = String.raw`(?:curl|wget|irm|iwr)(?: (?:-[fsSLq]*(?:[oO] ?-)?|--proto ['"]=https['"]|--tlsv1\.2|-useb))* ["']?([\w:/.-]+)["']?(?: -[fsSL]+| -useb)?`;
/** The shell runs what it is fed, and no other program. */
const SHELL = String.raw`(?:sudo (?:-E )?)?(?:(?:ba|z)?sh|iex"?|python3)(?: -| -s --(?: [\w.=-]+(?:(?<==)"\$\{?HOME\}?[\w./-]*")?)*)?`;
const END = String.raw`(?: [\d&]?> ?(?:&\d|/dev/null))* ?(?:$|;|&&|\|\|)`;
const PLAIN_INSTALLS = [
  String.raw`${LEAD}(?:powershell -c ")?${DOWNLOAD} ?\| ?${SHELL}${END}`,
  String.raw`${LEAD}(?:/bin/)?(?:ba|z)?sh -c "\$\(${DOWNLOAD}\)"(?: ""(?: --[\w-]+)*)?${END}`,
].map((source) => new RegExp(source));
const LONGEST_LINE = 400;
const DIVERTS_DOWNLOADS = /_proxy=|CA_BUNDLE|SSL_CERT_|(?:curl|wget)rc\b/i;

/** Whether a line of a script runs a well-known installer just as its manual does. */
export function isPlainInstall(script: LineIndex, line: number): boolean {
  const [command = ''] = script.slice(line, line + 2).split(/(?<!\\)\n/, 1);
  if (command.length > LONGEST_LINE || DIVERTS_DOWNLOADS.test(script.text)) return false;
  const joined = command.replace(/(?:\\\n|\s)+/g, ' ').trim();
  const address = PLAIN_INSTALLS.map((form) => form.exec(joined)?.[1]).find(Boolean);
  // PowerShell takes an address with no scheme.
  return address !== undefined && isKnownAddress(address.includes('://') ? address : `https://${address}`);
}
