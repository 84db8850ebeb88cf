import { wordSet } from '../../core/word-set.ts';
import { programName } from './danger.ts';
import { MARK } from './marks.ts';

const NO_OPTION = /^$/;
const SUDO = /^(?:-[ugphCDRT]|--user|--group)$/;

/** Programs that run their arguments, each with its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    doas: /^-[uC]$/,
    env: /^-[uC]$/,
    timeout: /^-[sk]$/,
    nice: /^-n$/,
    xargs: /^-[InPLd]$/,
    exec: /^-a$/,
    ...Object.fromEntries(
      [...wordSet('nohup setsid stdbuf command builtin busybox time retry')].map((name) => [name, NO_OPTION]),
    ),
  }),
);

/** `sudo`, or a variable or function that stands for it where it is needed. U+FDD0 leads an unknown variable. */
const ELEVATES = /^\ufdd0?\w{0,20}(?:sudo|as_?root)(?:_\w{1,20})?$/;
const PYTHON_RUNNERS = wordSet('uv poetry pipenv pdm');
const RUNNER_OPTION = /^(?:-[pw]|--(?:with[\w-]{0,14}|python|project|directory|package|env-file|group|extra|index))$/;
/** For these, `curl` is only a word. */
const TAKES_WORDS = wordSet('echo printf eval which type whereis hash man grep egrep rg cat ls test [ :');

/** Whether `words[at]` starts a whole download, so that whatever stands before it must be there to run it. */
function startsDownload(words: readonly string[], at: number): boolean {
  const isAddress = (word: string): boolean => word.includes('://') || word.startsWith(MARK.unknown);
  return /^(?:curl|wget)$/.test(words[at] ?? '') && words.slice(at + 1, at + 20).some(isAddress);
}

function afterOptions(words: readonly string[], from: number, takesValue: RegExp): number {
  let at = from;
  while (/^(?:-.|\d|\w+=)/.test(words[at] ?? '')) at += takesValue.test(words[at] ?? '') ? 2 : 1;
  return at;
}

/** Where the command starts that `words[at]` runs, if it runs one. */
function wrappedAt(words: readonly string[], at: number): number | undefined {
  const name = programName(words[at] ?? '');
  if (name === 'command' && /^-[vV]$/.test(words[at + 1] ?? '')) return undefined;
  if (PYTHON_RUNNERS.has(name) && words[at + 1] === 'run') return afterOptions(words, at + 2, RUNNER_OPTION);
  const takesValue = ELEVATES.test(name) ? SUDO : WRAPPERS.get(name);
  const next = afterOptions(words, at + 1, takesValue ?? NO_OPTION);
  if (takesValue) return words[next] === '-' ? next + 1 : next;
  return !TAKES_WORDS.has(name) && startsDownload(words, next) ? next : undefined;
}

/** The words left once `sudo -u root`, `env A=b`, `uv run` and their like are taken off the front. */
export function unwrap(words: readonly string[]): string[] {
  let at = 0;
  for (let next = wrappedAt(words, at); next !== undefined && next < words.length; next = wrappedAt(words, at)) {
    const isScript = PYTHON_RUNNERS.has(programName(words[at] ?? '')) && /^-$|\.py$/.test(words[next] ?? '');
    if (isScript) return ['python', ...words.slice(next)];
    at = next;
  }
  return words.slice(at);
}
