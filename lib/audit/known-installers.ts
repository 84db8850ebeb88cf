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
  'downloads.slack-edge.com/slack-cli/install.sh',
  'fly.io/install.sh',
  'get.docker.com/',
  'get.pnpm.io/install.',
  'get.sdkman.io/',
  'get.volta.sh/',
  'golangci-lint.run/install.sh',
  'install.python-poetry.org/',
  'mise.run/',
  'ollama.ai/install.sh',
  'ollama.com/install.sh',
  'pyenv.run/',
  'raw.githubusercontent.com/Homebrew/install/HEAD/',
  'raw.githubusercontent.com/nvm-sh/nvm/{release}/',
  'raw.githubusercontent.com/ohmyzsh/ohmyzsh/master/',
  'raw.github.com/ohmyzsh/ohmyzsh/master/',
  'sdk.cloud.google.com/',
  'sh.rustup.rs/',
  'starship.rs/install.sh',
  'tailscale.com/install.sh',
];

/** GitHub serves anyone's files, so there the owner is part of who offers one. */
const SHARED_HOST = /^(?:raw\.githubusercontent|gist\.githubusercontent|github)\.com$/;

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

export function isKnownAddress(address: string): boolean {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // The address of nvm's installer holds the number of a release, where any branch could be named.
  const place = `${url?.host}${url?.pathname}`.replace(/(?<=\/nvm\/)v\d+\.\d+\.\d+\//, '{release}/');
  return url?.protocol === 'https:' && KNOWN_INSTALLERS.some((known) => place.startsWith(known));
}

/** The command runs a well-known installer. */
export function isKnownInstaller(command: string): boolean {
  return isKnownAddress(soleDownload(command)?.href ?? '');
}
