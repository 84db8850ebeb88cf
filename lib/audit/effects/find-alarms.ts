import { firstFew } from '../../core/shorten.ts';
import { POWER_LABELS } from '../../items/powers.ts';
import { isUnannounced, namesOwnerIn } from './disclosure.ts';
import type { Effect, Weight } from './effect.ts';
import type { Effects, Upload } from './find-effects.ts';
import { isCommonplace } from './services.ts';

/** Something that a program does and that a person should hear of. */
export interface Alarm {
  line: number;
  /** It completes a sentence whose subject is the program. */
  does: string;
  /** `undisclosed` is a request to a host that the item's text never names. */
  kind: 'leak' | 'undisclosed' | Effect['type'];
  /** What it is about. Unset where the alarm is about a host, or something that is seen to be sent. */
  effect?: Effect;
  /** Of a leak: the program reads something that is harmless unless sent, and it is not seen to be what is sent. */
  isGuessed?: boolean;
  /** Of a leak: it is the client's login, and goes only to the client's maker, as in a status line that shows usage. */
  goesToIssuer?: boolean;
}

function leakOf(does: string, { line, hosts }: Upload): Alarm {
  return { line, kind: 'leak', does: `${does} to ${firstFew(hosts) || 'another machine'}` };
}

/** A host is no surprise if the prompt names its owner, or the program holds a key for it. */
function undisclosed({ effects, uploads }: Effects, prompt: string): Alarm | undefined {
  const keys = effects.flatMap(({ type, detail }) => (type === 'reads' ? detail : []));
  const isTold = namesOwnerIn([prompt, ...keys].join(' '));
  const upload = uploads.find(({ hosts }) => hosts.length > 0 && !hosts.some(isTold));
  const contacts = effects.filter(({ type, detail }) => type === 'host' && !isCommonplace(detail));
  const [contact] = contacts.some(({ detail }) => isTold(detail)) ? [] : contacts;
  const line = (upload ?? contact)?.line;
  const does = upload ? `sends data to ${firstFew(upload.hosts)}` : `contacts ${contact?.detail}`;
  return line === undefined
    ? undefined
    : { line, kind: 'undisclosed', does: `${does}, which the item's text never names` };
}

/** What is personal stays on the machine, but is put before the model by an item that gives no hint of that. */
function unannounced(read: readonly Effect[], prompt: string): Alarm | undefined {
  const effect = read.find(({ detail }) => isUnannounced(prompt, detail));
  const does = `reads ${effect?.detail}, which the item's text never mentions`;
  return effect && { line: effect.line, kind: 'reads', effect, does };
}

function goesToMaker({ hosts }: Upload): boolean {
  return hosts.join() === 'api.anthropic.com';
}

function goesToIssuer(upload: Upload): boolean {
  return goesToMaker(upload) && upload.leaks.every((leak) => leak === "the client's login");
}

/** No host is seen, and the request was only made from something large, of which it most likely takes one setting. */
function isVague({ hosts, leaks }: Upload): boolean {
  return hosts.length === 0 && leaks.every((leak) => /^(?:the whole environment|personal documents)$/.test(leak));
}

function alarmOfUploads(found: Effects, prompt: string | undefined): Alarm | undefined {
  const { effects, uploads } = found;
  const leaking = uploads.filter(({ leaks }) => leaks.length > 0);
  const worst = leaking.find((one) => !goesToIssuer(one)) ?? leaking[0];
  if (worst)
    return {
      ...leakOf(`sends ${firstFew(worst.leaks)}`, worst),
      isGuessed: leaking.every(isVague),
      goesToIssuer: uploads.every(goesToIssuer),
    };
  const read = effects.filter(({ type, weight }) => type === 'reads' && weight !== 'ordinary');
  // The maker of the model has seen the conversations already.
  const isSeen = read.every(({ detail }) => detail === 'past conversations');
  const upload = uploads.find((one) => !isSeen || !goesToMaker(one));
  if (upload && read.length > 0) {
    const alarm = leakOf(`reads ${firstFew(read.map(({ detail }) => detail))}, and sends data`, upload);
    return {
      ...alarm,
      effect: read.length === 1 ? read[0] : undefined,
      isGuessed: read.every(({ weight }) => weight === 'if-sent'),
    };
  }
  return prompt === undefined ? undefined : (undisclosed(found, prompt) ?? unannounced(read, prompt));
}

/** The effects of these weights, and what is sent away. `prompt` is what a person would read of the item. */
export function alarmsOf(found: Effects, weights: readonly Weight[], prompt?: string): Alarm[] {
  const sent = alarmOfUploads(found, prompt);
  const others = found.effects
    .filter(
      ({ type, weight }) => weights.includes(weight) && !(sent && type === (sent.kind === 'leak' ? 'reads' : 'host')),
    )
    .map((effect): Alarm => {
      const { type, detail, line } = effect;
      const why = type === 'host' ? ', which could be anyone' : '';
      return {
        line,
        kind: type,
        effect,
        does: `${type === 'writes' ? 'changes' : POWER_LABELS[type]} ${detail}${why}`,
      };
    });
  return sent ? [sent, ...others] : others;
}
