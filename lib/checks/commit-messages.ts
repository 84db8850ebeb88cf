import { rememberedFor } from '../core/remembered.ts';
import type { Change } from './change.ts';
import { entriesOf } from './git.ts';
import type { Repository } from './repository.ts';

export interface Message {
  subject: string;
  body: string;
}

/** The review loop's fixer marks its commits, which would otherwise turn a refactor into a bug fix. */
const NOT_THE_FIXERS = ['--invert-grep', '--grep=^Review-Fix:'];

/** The subjects of the commits that were squashed into it, which GitHub lists in the body. */
export function squashedSubjectsIn({ body }: Message): string[] {
  return body.match(/(?<=^\* ).+/gm) ?? [];
}

/** Of the change's own commits, oldest first. */
export const messagesOf = rememberedFor((change: Change, { git, head }: Repository): Message[] => {
  const flags = ['--no-merges', '--no-show-signature', '--reverse', '-z', '--format=%s%n%b', ...NOT_THE_FIXERS];
  return entriesOf(git.run(['log', ...flags, `${change.trees.base}..${head}`, '--'])).flatMap((entry) => {
    const [subject = '', ...body] = entry.split('\n');
    return subject ? { subject, body: body.join('\n') } : [];
  });
});

export function hasFixPrefix({ subject }: Message): boolean {
  return /^\W*fix(?:\([^)]*\))?:/i.test(subject);
}
