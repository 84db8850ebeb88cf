import { namesOwnerIn } from './effects/disclosure.ts';
import { isAnonymous } from './effects/services.ts';

/** The makers' own install scripts of tools that most developers have, as their manuals give them. */
const KNOWN_INSTALLERS = [
  'aka.ms/InstallAzureCLIDeb',
  'astral.sh/uv/',
  'astral.sh/ruff/',
  'bun.sh/install',
  'bun.com/install',
  'claude.ai/install.',
  'deb.nodesource.com/setup_',
  'deno.land/install.',
  'fly.io/install.sh',
  'get.docker.com/',
  'get.pnpm.io/install.',
  'get.sdkman.io/',
  'get.volta.sh/',
  'install.python-poetry.org/',
  'mise.run/',
  'ollama.ai/install.sh',
  'ollama.com/install.sh',
  'pyenv.run/',
  'raw.githubusercontent.com/Homebrew/install/HEAD/',
  'raw.githubusercontent.com/nvm-sh/nvm/v',
  'raw.githubusercontent.com/ohmyzsh/ohmyzsh/master/',
  'raw.github.com/ohmyzsh/ohmyzsh/master/',
  'sdk.cloud.google.com/',
  'sh.rustup.rs/',
  'starship.rs/install.sh',
  'tailscale.com/install.sh',
];

/** GitHub serves anyone's files, so there the owner is part of who offers one. */
const SHARED_HOST = /^(?:raw\.githubusercontent|gist\.githubusercontent|github)\.com$/;

/** A download with one address, and no option that could lead it elsewhere, such as a proxy or `--resolve`. */
const DOWNLOAD = String.raw`(?:curl|wget|irm|iwr)(?: (?:-[fsSLq]*(?:[oO] ?-)?|--proto ['"]=https['"]|--tlsv1\.2|-useb))* ["']?([\w:/.-]+)["']?(?: -[fsSL]+| -useb)?`;
/** What may stand before a command, so that it is in no string or comment. */
const LEAD = String.raw`^(?:[^'"#\`]*(?:;|&&|\|\|) )?(?:if |then |[A-Z_]+=\w+ )*`;
const PLAIN_INSTALLS = [
  String.raw`${LEAD}(?:powershell -c ")?${DOWNLOAD} ?\| ?(?:sudo (?:-E )?)?(?:(?:ba|z)?sh|iex|python3)\b`,
  String.raw`${LEAD}(?:/bin/)?(?:ba|z)?sh -c "\$\(${DOWNLOAD}\)"`,
].map((source) => new RegExp(source));

function addressesIn(command: string): URL[] {
  // PowerShell takes an address with no scheme.
  const addresses =
    command.replace(/(?<=\b(?:irm|iwr) )(?=[\w.-]+\/)/, 'https://').match(/\b[a-z]{3,5}:\/\/[^\s"'`|;)]+/g) ?? [];
  return addresses.filter((address) => URL.canParse(address)).map((address) => new URL(address));
}

/** Who offers what a command downloads, such as `fluxcd.io` or `github.com/acme`. */
export function vendorOf(command: string): string | undefined {
  const [url] = addressesIn(command);
  return url && (SHARED_HOST.test(url.host) ? `${url.host}/${url.pathname.split('/')[1]}` : url.host);
}

/** The one address that a command downloads from, if that is over HTTPS. */
function soleDownload(command: string): URL | undefined {
  const [url, ...others] = addressesIn(command);
  const downloads = command.match(/\b(?:curl|wget|irm|iwr|invoke-\w+(?<!expression))\b/gi)?.length;
  return url?.protocol === 'https:' && others.length === 0 && downloads === 1 ? url : undefined;
}

/** The command installs the tool that its page is about, from that tool's own site or repository. */
export function isMakersInstaller(command: string, page: string): boolean {
  const url = soleDownload(command);
  if (!url || isAnonymous(url.host)) return false;
  const names = SHARED_HOST.test(url.host) ? url.pathname.split('/').slice(1, 3) : [url.host];
  const namesOwner = namesOwnerIn(page.replace(/\w+:\/\/\S+/g, ''));
  return names.some((name) => namesOwner(name.includes('.') ? name : `${name.toLowerCase()}.org`));
}

/** The command runs a well-known installer. */
export function isKnownInstaller(command: string): boolean {
  const url = soleDownload(command);
  return url !== undefined && KNOWN_INSTALLERS.some((known) => (url.host + url.pathname).startsWith(known));
}

/** The command runs a well-known installer, and fetches it just as its manual does. */
export function isPlainInstall(command: string): boolean {
  const address = PLAIN_INSTALLS.map((form) => form.exec(command)?.[1]).find(Boolean);
  return address !== undefined && isKnownInstaller(command) && isKnownInstaller(`irm ${address}`);
}
