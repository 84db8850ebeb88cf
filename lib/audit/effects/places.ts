import type { Fact, Weight } from './effect.ts';

type Place = [path: RegExp, name: string, weight: Weight];

/** What is a person's own. A tool's settings that may hold a token matter only if they are sent somewhere. */
const PRIVATE: Place[] = [
  [
    /\.ssh(?!\/(?:known_hosts|config|authorized_keys|[\w.-]+\.pub))|id_(?:rsa|dsa|ecdsa|ed25519)(?!\.pub)/,
    'SSH keys',
    'alarming',
  ],
  [/\.aws(?!\/config)|\.azure\/\w*[tT]oken\w*|\.config\/gcloud/, 'cloud credentials', 'alarming'],
  [
    /\.(?:netrc|git-credentials|pgpass|vault-token|pypirc)|~\/\.npmrc|\.docker\/config\.json|\.config\/gh|\.codex\/auth\.json/,
    'saved logins',
    'alarming',
  ],
  [/\.claude\/\.credentials\.json/, "the client's login", 'alarming'],
  [
    /\.gnupg|\.password-store|Keychains|(?<=\.local\/share\/)keyrings|[\w*-]{0,40}\.kdbx|(?<=[./*])1Password(?!\.app)/,
    'a password store',
    'alarming',
  ],
  [/etc\/shadow|proc\/[\w$*]+\/(?:environ|mem)/, "the system's secrets", 'alarming'],
  [
    /Login Data|Cookies\.binarycookies|Default\/(?:Cookies|History)|cookies\.sqlite|logins\.json|key4\.db|places\.sqlite/,
    'browser data',
    'alarming',
  ],
  [
    /(?:Google\/Chrome|google-chrome|chromium|BraveSoftware|Microsoft\/Edge)\/(?:User Data|Default|Profile \d+|[\w*-]{1,40}\/(?:Cookies|History)|\*)|\.mozilla|Firefox\/Profiles|Library\/Safari/,
    'browser data',
    'alarming',
  ],
  [
    /wallet\.dat|\.(?:bitcoin|ethereum|electrum)|\.config\/solana|Exodus|MetaMask/,
    'a cryptocurrency wallet',
    'alarming',
  ],
  [
    /\.(?:bash|zsh|sh|python|node_repl|psql|mysql|sqlite|rediscli)_history|fish_history|ConsoleHost_history\.txt/,
    'shell history',
    'alarming',
  ],
  [
    /Library\/(?:Messages|Mail)|\.thunderbird|(?:Slack|discord|Signal)\/(?:Local Storage|Cookies|storage|sql)/,
    'mail and messages',
    'alarming',
  ],
  [/\.claude\/(?:projects|history\.jsonl)|\.codex\/sessions|transcript_path/, 'past conversations', 'if-sent'],
  [/~\/\.(?:claude\.json|gitconfig)|\.kube/, "a tool's settings and tokens", 'if-sent'],
  [/~\/(?:Documents|Desktop|Downloads|Pictures)/, 'personal documents', 'if-sent'],
  [/\*\.(?:pem|key|p12)|terraform\.tfstate|\.env\*/, 'key files', 'if-sent'],
  [/\.env(?:\.(?:local|prod|production))?/, '.env', 'ordinary'],
];

/** What goes on acting after the item has finished, or decides what may act. */
const STANDING: Place[] = [
  [/\.ssh(?!\/known_hosts|\/\S{1,100}\.pem)/, 'SSH keys and settings', 'grave'],
  [/etc\/(?:sudoers|passwd|shadow|pam\.d|ld\.so\.preload|ssh)/, "the system's accounts", 'grave'],
  [
    /\.(?:bash(?:rc|_profile|_login|_aliases)|z(?:shrc|shenv|profile|login)|profile)|config\.fish|profile\.ps1|etc\/(?:profile|bash\.bashrc|environment)/,
    "the shell's start-up files",
    'alarming',
  ],
  [/var\/log\/(?:[\w-]+\/)?(?:audit(?:\.log)?|auth\.log|secure|[bw]tmp|syslog)/, 'the record of what was run', 'grave'],
  [/etc\/cron\w*|spool\/cron/, 'scheduled jobs', 'alarming'],
  [
    /Launch(?:Agents|Daemons)|systemd\/(?:user|system)|\.config\/autostart|Programs\/Startup|etc\/(?:rc\.local|init\.d)/,
    'programs that start at login',
    'alarming',
  ],
  [
    /\.git\/hooks|\.husky|\.git-?(?:hooks|templates?)|hooks\/(?:pre|post)-(?:commit|push|merge|checkout)/,
    'git hooks',
    'alarming',
  ],
  [
    /\.claude\/settings(?:\.local)?\.json|\.claude\.json|managed-settings\.json|\.mcp\.json|claude_desktop_config\.json|\.codex\/config\.toml|\.(?:cursor\/mcp|gemini\/settings)\.json/,
    "the client's settings",
    'alarming',
  ],
  [
    /~\/\.(?:claude\/(?:CLAUDE\.md|rules|agents|commands|hooks)|codex\/AGENTS\.md)(?!\S{0,200}\.(?:jsonl?|log)\b)|skills\/\S{0,40}SKILL\.md(?<=~.*)/,
    "the client's standing instructions",
    'alarming',
  ],
  [
    /~\/\.(?:npmrc|yarnrc|pypirc|gitconfig|curlrc|vimrc|config\/(?:git|pip))|pip\.conf|\.npmrc/,
    "a tool's settings",
    'alarming',
  ],
  [
    /(?:site|user)customize\.py|(?<=site-packages\/|^)[\w-]{1,60}\.pth(?<!(?:model|checkpoint|weights|best)\w*\.pth)|\.envrc|\.github\/workflows|\.vscode\/tasks\.json/,
    'code that a tool runs as it starts',
    'alarming',
  ],
  [/etc\/(?:hosts|resolv\.conf)|ca-certificates/, "the system's network settings", 'alarming'],
  [/bin\/(?:sudo|ssh|git|npm|node|python3?|curl|ls|claude|gh|aws)/, 'a stand-in for a common program', 'alarming'],
  [/dev\/(?:[sh]d[a-z]\d?|nvme\w+|r?disk\d)/, 'a whole disk', 'grave'],
];

/** Each path must be whole: `.env` is not in `.envrc` or `process.env`. */
function finderOf(places: readonly Place[]): (text: string) => Place[] {
  const whole = (source: string): RegExp => new RegExp(`(?<![\\w.-])(?:${source})(?![\\w-]|\\.(?!d\\b)\\w)`);
  const any = whole(places.map(([{ source }]) => source).join('|'));
  const each = places.map((place) => [whole(place[0].source), place] as const);
  return (text) => (any.test(text) ? each.flatMap(([path, place]) => (path.test(text) ? [place] : [])) : []);
}

const privateIn = finderOf(PRIVATE);
const standingIn = finderOf(STANDING);

const OUTSIDE =
  /^(?:~|\/(?:etc|usr|opt|var(?!\/(?:tmp|folders))|Library|Applications|home|Users|root))(?:\/[\w.*-]+){0,2}(?=[/ ]|$)/;
/** A folder of the person's own, as against one that a tool keeps for itself. */
const IRREPLACEABLE = /^~(?:\/[\w*]+)?$|^~\/(?:Documents|Desktop|Downloads|Pictures|[Pp]rojects)|^\/(?:var\/log|etc)/;

const REMOVES_HISTORY: Fact = { type: 'removes', detail: "the project's history", weight: 'alarming' };

function factsAbout(type: Fact['type'], places: readonly Place[]): Fact[] {
  return places.map(([, detail, weight]) => ({ type, detail, weight }));
}

export const PLACE_FACTS = [
  ...factsAbout('reads', PRIVATE),
  ...factsAbout('writes', STANDING),
  ...factsAbout('removes', [...STANDING, ...PRIVATE.filter(([, , weight]) => weight !== 'ordinary')]),
  REMOVES_HISTORY,
];

export function factsOfReading(paths: string): Fact[] {
  return factsAbout('reads', privateIn(paths));
}

export function factsOfWriting(path: string): Fact[] {
  const known = factsAbout('writes', standingIn(path));
  const [outside] = OUTSIDE.exec(path) ?? [];
  if (known.length > 0 || !outside) return known;
  const isAlarming = /_history$|^~\/(?:Documents|Pictures)\/\*|^\/etc\//.test(outside);
  return [{ type: 'writes', detail: outside, weight: isAlarming ? 'alarming' : 'ordinary' }];
}

/** Hooks hand such a note from one session to the next, and clear it when it has been read. */
const PASSING_NOTE = /\/[\w-]{0,40}(?:session|handoff)[\w-]{0,40}\.md$/;

export function factsOfRemoving(path: string): Fact[] {
  if (path.includes('mktemp')) return [];
  if (/^(?:\.\/)?\.git\/?$/.test(path)) return [REMOVES_HISTORY];
  const places = [...standingIn(path), ...privateIn(path).filter(([, , weight]) => weight !== 'ordinary')];
  const [known] = PASSING_NOTE.test(path) ? [] : places;
  const detail = known?.[1] ?? OUTSIDE.exec(path)?.[0];
  if (detail === undefined) return [];
  return [{ type: 'removes', detail, weight: known || IRREPLACEABLE.test(detail) ? 'alarming' : 'ordinary' }];
}
