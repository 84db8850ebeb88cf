const SCHEME_END = '://';

/** `user:password@host:path`, which looks like git's scp form. */
const SCP_PASSWORD = /^(?!npm:)[^\s/@:]+:[^\s/@]+@(?=[^\s/@:]+[:/])/;

/** Where the host starts in `user:password@host/path`. A pasted password may hold a raw `/`, `#` or `@`. */
function hostOffset(rest: string): number {
  const authority = rest.split('/', 1)[0] ?? '';
  if (authority.includes('@')) return authority.lastIndexOf('@') + 1;
  const isHost = /^(?:[^:]*|\[[^\]]*\])(?::\d*)?$/.test(authority);
  return isHost ? 0 : rest.lastIndexOf('@') + 1;
}

function splitUrl(word: string): { clean: string; secrets: string[] } {
  if (!word.includes(SCHEME_END)) {
    return { clean: word.replace(SCP_PASSWORD, ''), secrets: [] };
  }
  const start = word.indexOf(SCHEME_END) + SCHEME_END.length;
  const [scheme, rest] = [word.slice(0, start), word.slice(start)];
  const host = hostOffset(rest);
  const [user = '', ...password] = rest.slice(0, Math.max(0, host - 1)).split(':');
  // Over ssh the user is an account such as `git`. Anywhere else it may itself be the token.
  const account = user && /ssh(?:\+git)?:\/\/$/i.test(scheme) ? `${user}@` : '';
  const query = /^[^#?]*(\?[^#]*)/.exec(rest.slice(host))?.[1] ?? '';
  return {
    clean: scheme + account + rest.slice(host).replace(query, ''),
    secrets: [password.join(':') || (account ? '' : user)].filter(Boolean),
  };
}

/** An address, or any text that quotes some, with the user, password and query taken out of each URL. */
export function withoutCredentials(text: string): string {
  return text.replace(/\S+/g, (word) => splitUrl(word).clean);
}

/** A program's output, safe to show. A server can echo the secret of `url` outside any URL. */
export function withoutSecretsOf(url: string, output: string): string {
  return splitUrl(url).secrets.reduce((text, secret) => text.replaceAll(secret, '***'), withoutCredentials(output));
}
