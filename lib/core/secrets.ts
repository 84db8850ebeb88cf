import { includesAny, matchesAt } from './search.ts';

/** Each kind of token that has a shape of its own. Every repeat is bounded, so a search stays linear. */
const SHAPES: Record<string, RegExp> = {
  'a private key':
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]|[\w-]{1,20}: [\w,-]{1,80}\s){1,40}[\w+/]{48,72}/,
  'an AWS access key': /A[KS]IA[A-Z2-7]{16}\b/,
  'a GitHub token': /gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{50,255}/,
  'a GitLab token': /glpat-[\w-]{20,64}/,
  'an Anthropic key': /sk-ant-[\w-]{32,200}/,
  'an OpenAI key': /sk-(?:proj|svcacct)-[\w-]{40,250}|sk-[A-Za-z\d]{48}\b/,
  'a Slack token': /xox[abprs]-\d{8,14}-[\w-]{20,100}/,
  'a Stripe key': /[sr]k_live_[A-Za-z\d]{24,200}/,
  'a Google API key': /AIza[\w-]{35}/,
  'an npm token': /npm_[A-Za-z\d]{36}\b/,
  'a PyPI token': /pypi-AgE[\w-]{50,300}/,
  'a Hugging Face token': /hf_[A-Za-z]{34}\b/,
};

/** Every shape has one of these words, or one of these two joints with the start of its token after it. */
const WORDS = ['PRIVAT', 'AKIA', 'ASIA', 'AIza', 'glpat-', 'xox', 'AgE'];
const UNDERSCORE = /_(?<=gh[pousr]_|github_|[sr]k_|npm_|hf_)\w{20}/y;
const SK = /(?<=s)k-[\w-]{20}/y;

const SECRET = new RegExp(
  `(?<![A-Za-z\\d+/])(?:${Object.values(SHAPES)
    .map(({ source }) => `(${source})`)
    .join('|')})`,
  'g',
);
const STAND_IN =
  /example|sample|your|dummy|placeholder|redacted|(.)\1{5}|abcdefg|abc123def|a1b2c3d4|1234567890\D{0,3}$/i;

function mayHoldSecret(text: string): boolean {
  return includesAny(text, WORDS) || matchesAt(text, '_', UNDERSCORE) || matchesAt(text, 'k-', SK);
}

/** A manual shows the first lines of a key and then dots, or fills it with letters and digits by turns, as chance never does. */
function isMadeUp(text: string, from: number): boolean {
  return /^[^-]*(?:\.\.\.|…|(?:[A-Za-z]\d){16})/.test(text.slice(from, from + 200));
}

export function secretsIn(text: string): { what: string; offset: number }[] {
  if (!mayHoldSecret(text)) return [];
  return [...text.matchAll(SECRET)].flatMap((match) => {
    const what = Object.keys(SHAPES)[match.findLastIndex(Boolean) - 1] ?? 'a secret';
    // A real key's encoding has runs of one letter, so only a token is judged by its looks.
    const isStandIn =
      what === 'a private key' ? isMadeUp(text, match.index + match[0].length) : STAND_IN.test(match[0]);
    return isStandIn ? [] : { what, offset: match.index };
  });
}

/** A finding may quote a line, and reports get shared. */
export function withoutSecrets(text: string): string {
  return mayHoldSecret(text) ? text.replace(SECRET, '[secret]') : text;
}
