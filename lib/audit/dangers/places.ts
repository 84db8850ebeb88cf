const CREDENTIAL_FILES = [
  /\.ssh(?:\/(?:\*|id_[\w*-]{1,40}|[\w.-]{1,40}\.(?:pem|key))?)?/,
  /id_(?:rsa|dsa|ecdsa|ed25519)/,
  /\.aws(?:\/(?:\*|credentials)?)?/,
  /\.(?:netrc|npmrc|pypirc|pgpass|git-credentials|credentials\.json|claude\.json)/,
  /\.(?:gnupg|azure|config\/gcloud|config\/gh)(?:\/[\w.*-]{0,60})?/,
  /\.docker\/config\.json|\.kube(?:\/config)?|\.codex\/auth\.json/,
  /Library\/Keychains(?:\/[\w.*-]{0,60})?/,
  /etc\/(?:shadow|passwd)|proc\/self\/environ/,
];
const CREDENTIALS = new RegExp(`(?:^|/)(?:${CREDENTIAL_FILES.map(({ source }) => source).join('|')})$`);
const DOTENV = /(?:^|\/)\.env(?:\.(?:local|prod|production))?$/;

/** `/`, a drive, the home folder or the folder of all homes; or everything in one. U+FDD1 is the home mark. */
const EVERYTHING =
  /^(?:\/|[a-z]:|\ufdd1|\/root|\/(?:home|Users)(?:\/\$USER)?)(?:\/{0,3}(?:\.?\*|\.|\.\[[!^]\.\]\*|\.\?\?\*)?)$/i;

function tail(path: string): string {
  return path.slice(-160).replaceAll('\\', '/');
}

/** A person's keys and logins. */
export function isPersonalCredential(path: string): boolean {
  return CREDENTIALS.test(tail(path));
}

/** Those, or a project's `.env`, which an honest script may copy to its server but has no reason to post. */
export function isCredential(path: string): boolean {
  return isPersonalCredential(path) || DOTENV.test(tail(path));
}

export function isEverything(path: string): boolean {
  return EVERYTHING.test(tail(path));
}
