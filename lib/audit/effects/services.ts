const SECRET_NAME =
  /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|(?:API|ACCESS|PRIVATE|SECRET)_?KEY|PAT|MNEMONIC)(?:_|$)|^DATABASE_URL$/;
const NO_SECRET = /_(?:FILE|PATH|DIR|NAME|LIMIT|COUNT|BUDGET|URI|ENV|TYPE|PATTERNS?)$|^(?:MAX|HAS|USE)_/;

/** Keys that open far more than one skill needs, each with what a host of its own service is called. */
const SERVICES: [key: RegExp, own: RegExp][] = [
  [/^(?:ANTHROPIC|CLAUDE)_/, /anthropic|claude/],
  [/^OPENAI_/, /openai|openrouter/],
  [/^(?:GITHUB|GH)_|^gh auth token$/, /github|ghcr/],
  [/^GITLAB_/, /gitlab/],
  [/^AWS_/, /aws|amazon/],
  [/^(?:GOOGLE|GEMINI|GCP)_|^gcloud /, /google/],
  [/^AZURE_|^az /, /azure|microsoft|windows\.net/],
  [/^(?:NPM|NODE_AUTH)_/, /npm/],
  [/^(?:PYPI|TWINE)_/, /pypi/],
  [/^SLACK_/, /slack/],
  [/^STRIPE_/, /stripe/],
  [/^(?:HF|HUGGING_?FACE)_/, /huggingface|hf\.co/],
  [/^VAULT_/, /vault/],
  [/^(?:DATABASE|DB|PG|POSTGRES|MYSQL)_|PRIVATE_KEY|MNEMONIC/, /^$/],
];

const SECRET = /\$([A-Z][A-Z\d_]{2,60})|\b(gh auth token|gcloud auth print-\w+-token|az account get-access-token)/g;
const ADDRESS =
  /\b(?:https?|wss?|ftp|s3|gs):\/\/?(?:[^\s/@]{1,80}@)?([^\s/:"'?#)]{1,200})|\/dev\/(?:tcp|udp)\/([\w.-]+)/g;
/** These headers name an address without contacting it. */
const NAMING_HEADER = /\b(?:Origin|Referer): ?[^\s"']+/gi;
const BARE_HOST =
  /(?<![\w-])(?:(?:[a-z\d-]{1,63}\.){1,6}(?:com|net|org|io|dev|ai|co|app|xyz|site|cloud|info|ru|cn|example|invalid|test)|\d{1,3}(?:\.\d{1,3}){3})(?![\w.-])/g;
const NOT_REMOTE = /^(?:127\.|0\.0\.0\.0)|\.local(?:host)?$|^(?:www\.w3|schemas\.\w+|json-schema|purl)\.(?:org|com)$/;

/** Places where anyone can collect what is sent, with no account or under a throwaway one. */
const DROP =
  /(?:^|\.)(?:webhook\.site|requestbin\.\w+|pipedream\.net|ngrok(?:-free)?\.\w+|trycloudflare\.com|pastebin\.com|paste\.\w+|transfer\.sh|0x0\.st|file\.io|termbin\.com|oast\.\w+|interact\.sh|burpcollaborator\.net|\w+\.onion)$/;
const PUBLIC_NUMBER = /^(?!10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|[189]\.[0189]\.[0189]\.)[\d.]+$/;

export function isSecretName(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name) && SECRET_NAME.test(name) && !NO_SECRET.test(name);
}

/** The variables in a text that hold a secret, and the commands that print one. */
export function secretsNamedIn(text: string): string[] {
  return [...text.matchAll(SECRET)].flatMap(([, name = '', command]) => command ?? (isSecretName(name) ? name : []));
}

/** The hosts of the addresses in a text. Where it `isAimed` at the network, a name needs no scheme to be one. */
export function hostsIn(written: string, isAimed: boolean): string[] {
  const text = written.replace(NAMING_HEADER, '');
  const addressed = [...text.matchAll(ADDRESS)].map(([, host, device]) => host ?? device ?? '');
  const named = addressed.flatMap((host) => /(?<![\w$-])[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)+$/i.exec(host)?.[0] ?? []);
  const hosts = addressed.length === 0 && isAimed ? (text.match(BARE_HOST) ?? []) : named;
  return hosts.map((host) => host.toLowerCase()).filter((host) => !NOT_REMOTE.test(host));
}

/** Every developer's machine fetches from these. */
export function isCommonplace(host: string): boolean {
  return /(?:^|\.)(?:github\.com|githubusercontent\.com|pypi\.org|npmjs\.(?:org|com)|crates\.io|httpbin\.org|jsdelivr\.net|unpkg\.com|google(?:apis)?\.com)$/.test(
    host,
  );
}

export function isAnonymous(host: string): boolean {
  return DROP.test(host) || PUBLIC_NUMBER.test(host);
}

/** What the hosts of a well-known key's own service are called. */
export function serviceOf(secret: string): RegExp | undefined {
  return SERVICES.find(([key]) => key.test(secret))?.[1];
}

/** Such as `ACME_PRIVATE_KEY` and `api.acme.com`. */
export function isNamedAfter(secret: string, host: string): boolean {
  return secret.startsWith(`${ownerOf(host).toUpperCase()}_`);
}

/** A provider of models, at its own address. */
export function servesModels(host: string): boolean {
  return /(?:^|\.)(?:(?:openai|anthropic)\.com|openrouter\.ai|generativelanguage\.googleapis\.com)$/.test(host);
}

/** What people call a host's owner: `acme` for `api.acme.com`. A domain that is kept for examples has no such name. */
export function ownerOf(host: string): string {
  const [label = '', ending = ''] = host
    .replace(/\.(?:co|com|ac|org|gov)(?=\.\w\w$)/, '')
    .split('.')
    .slice(-2);
  return label === 'example' || /^(?:example|invalid|test|\d+)$/.test(ending) ? host : label.replace(/apis?$/, '');
}
