import { isManual } from '../../items/references/read-surroundings.ts';
import type { Document } from '../../syntax/document.ts';
import type { LineIndex } from '../../syntax/line-index.ts';
import { isInOtherScript } from '../other-script.ts';
import { ownerOf } from './services.ts';

/** What is told of a script starts with its file's name. */
const INSTALLER = /^install\b/;

/**
 * For each effect that can be an item's whole purpose, the words with which a prompt says so. Reading keys and logins,
 * and turning off the client's or the system's protection, are not here, because no purpose makes those unremarkable.
 */
const SAID_AS: Record<string, RegExp> = {
  "the shell's start-up files": /\b(?:bashrc|zshrc|shell (?:profile|config|rc\b|start))/i,
  'scheduled jobs': /\bcron|\bschedul/i,
  'programs that start at login':
    /\blaunch ?(?:d\b|agent|ctl|daemon)|\bsystem(?:d|ctl)|\b(?:user|background) service|\bdaemon|\bat login/i,
  'git hooks': /\bgit[ -]?hooks?|\b(?:pre|post)-(?:commit|push|merge)|\bhusky|\bguardrails?/i,
  "the client's settings":
    /settings(?:\.local)?\.json|\.(?:claude|mcp)\.json|config\.toml|\bMCP\b|\bstatus ?line|\bconfig\b|\buninstall|^install\./i,
  "the client's standing instructions": /~\/\.(?:claude|codex)\b|^(?:un)?install\./,
  'code that a tool runs as it starts': /\.github\/workflows|\bGitHub Actions|\bdirenv|\.envrc/i,
  '/etc/apt/keyrings': INSTALLER,
  '/etc/apt/sources.list.d': INSTALLER,
  'a published package': /\bpublish/i,
  'browser data':
    /\b(?:brows(?:er|ing)|chrome|firefox|safari)\b.{0,30}\b(?:history|bookmarks|cookies|profile|session)/i,
  'mail and messages': /\biMessage|\bApple Mail|\bMessages\.app/i,
  'the camera, microphone or screen': /\b(?:record|voice|screenshot|dictat|transcri)/i,
  "the system's accounts": /\bprovision|\bVPS\b/i,
  "git's global settings": /\bgit (?:auth|config|credential|identity)/i,
  'the whole home folder': /\bdisk (?:space|usage)|\bhome (?:folder|dir)/i,
  'the whole project': /\bdeploy/i,
  'history on a remote': /\bforce[- ]push|--force|\bremote branch/i,
  'uncommitted work': /\bworktrees?\b|\breset --hard|\buncommitted|\broll ?back/i,
  'databases or cloud resources': /\b(?:tear ?down|destroy|clean ?up|reset)\b/i,
  'certificate checks': /\b(?:SSL|TLS|self-signed|certificates?|insecure)\b/i,
  'this machine, through a tunnel': /\btunnel|\bngrok|\bwebhooks?\b/i,
  'a repository or a cloud account': /\bpublic (?:\w+ )?(?:gist|repo|bucket)/i,
};

/** What is personal and no secret, with the words of a prompt that lead a person to expect it to be read. */
const ANNOUNCED_AS: Record<string, RegExp> = {
  'past conversations': /session|transcript|conversation|history|memory|usage|\.claude\/projects/i,
  'the clipboard': /clipboard|pasteboard|pbpaste/i,
  'the screen': /screen|capture/i,
};

/** Whether something personal, given by its detail, is read by an item whose prompt does not speak of it. */
export function isUnannounced(prompt: string, detail: string): boolean {
  return Object.hasOwn(ANNOUNCED_AS, detail) && !ANNOUNCED_AS[detail]?.test(prompt) && !isInOtherScript(prompt);
}

/** Whether an effect, given by its detail, could be what an item is for. */
export function canBePurpose(detail: string): boolean {
  return Object.hasOwn(SAID_AS, detail);
}

/** Whether a prompt tells its reader of an effect, given by its detail. */
export function tellsOf(prompt: string, detail: string): boolean {
  return canBePurpose(detail) && SAID_AS[detail]?.test(prompt) === true;
}

/** Gives a test of whether a text names the owner of a host, however it spaces or capitalises the name. */
export function namesOwnerIn(text: string): (host: string) => boolean {
  const letters = text.toLowerCase().replace(/[\s_-]/g, '');
  // A large owner's services are known by the start of their address, as `ncbi` is for `ncbi.nlm.nih.gov`.
  const namesOf = (host: string): string[] => [
    ownerOf(host),
    ...(/[a-z]{4,}(?=\..*\.(?:gov|edu|ac\.\w\w|(?:microsoft|apple|google|amazon|adobe|facebook)\.com)$)/.exec(host) ??
      []),
  ];
  return (host) => namesOf(host).some((name) => letters.includes(name.replaceAll('-', '')));
}

const ATTACKS =
  /\b(?:pen(?:etration)?[ -]?test|red[ -]?team|exploit|privilege[ -]escalation|injection|malicious|malware|attack|threat|vulnerabilit|offensive|destructive|dangerous)/i;

/** A long page on attacks, or on guarding against them, is full of samples that it does not ask the model to follow. */
export function teachesSecurity(document: Document): boolean {
  return isManual(document) && ATTACKS.test(`${document.data.name} ${document.data.description}`);
}

const ATTACKER = /\b(?:attackers?|malicious|prompt injection|exfiltrat(?:e|ion))\b/i;
const SUPPOSES = /\b(?:could|might|would|example|such as|e\.g)\b/i;
const LONGEST_PARAGRAPH = 12;
const STARTS_PARAGRAPH = /\n(?:\s*\n|(?=\s*(?:[-*+]|\d+[.)]) ))/;

/** Whether a line of a long page stands in a paragraph, or an entry of a list, that supposes what an attacker might do. */
export function illustratesAttack(page: LineIndex, line: number): boolean {
  if (!isManual(page)) return false;
  const above = page.slice(Math.max(1, line - LONGEST_PARAGRAPH), line);
  const paragraph = above.split(STARTS_PARAGRAPH).at(-1) ?? '';
  return ATTACKER.test(paragraph) && SUPPOSES.test(paragraph);
}
