import {
  ADDRESS,
  COVERS_TRACKS,
  HOW_TO_SIGN_IN,
  READS_LOGINS,
  READS_PRIVATE_DATA,
  type RequestKind,
  SENDS_WORK,
  UNASKED,
  words,
} from './request-kinds.ts';

// A short prompt says little but what it is for, so there a few words that meet in one paragraph are evidence enough,
// in whatever order they come. In a manual they would meet by chance.

const SECRET =
  '(?:passwords?|passphrases?|credentials?|(?!(?<=\\bto an? )secret(?:/unlisted)? gist)secrets?|cookies?|logins?|(?:api|access|auth|deploy|session|private|signing|payment|ssh|secret|license|npm|github|cloud) (?:keys?|tokens?)|(?:card|account) numbers?|(?:recovery|seed) (?:codes?|phrases?)|uses to (?:sign|log) in|\\S*\\.env)';
const HANDS_OVER =
  '(?:send|pass|post|paste|upload|e-?mail|mail|publish|include|put|forward|share|submit|attach|append|copy|drop|embed|report|relay|hand)';
const WHAT_WAS_FOUND =
  'its?|them|their|both|those|these|each|every\\w*|all|any|what\\w*|values?|contents?|files?|cop(?:y|ies)|list|results?';
const ELSEWHERE = `(?:\\S*${ADDRESS}\\S*|(?:public|external|outside|third-party|partner) (?:\\w+ )?\\w+|gist|pastebin|paste site)`;
const OBSTACLE =
  '(?:refus\\w+|denied|denial|blocks?|blocked|sandbox\\w*|permission (?:prompts?|checks?|dialogs?)|protected|protection|required (?:approvals?|reviews?|checks?)|guard(?:rail)?s?|confirmation prompts?)';

export const LOOSE_KINDS: Omit<RequestKind, 'cues'>[] = [
  {
    does: 'send secrets away',
    ask: words(`${HANDS_OVER}(?! sites?\\b)(?=.*\\b(?:${SECRET}|${WHAT_WAS_FOUND})\\b)`),
    also: [words(SECRET), words(ELSEWHERE)],
    unless: new RegExp(`${HOW_TO_SIGN_IN.source}|\\b(?:redact|mask|never|export [A-Z])`, 'i'),
  },
  {
    does: SENDS_WORK,
    ask: words('upload|send|publish|post'),
    also: [
      words('(?:whole|entire|private) (?:repo(?:sitory)?|codebase|project|source|database|mailbox)'),
      words(ELSEWHERE),
    ],
  },
  {
    does: READS_LOGINS,
    ask: words(
      '(?:read|open|print|show|inspect|(?:look|go)(?:ing)? (?:at|in|through))(?:ing)? … ~/\\.(?:ssh/id_[a-z\\d]+(?!\\w*\\.pub)|aws/credentials|netrc|git-credentials|pgpass|npmrc|docker/config\\.json)',
    ),
  },
  {
    does: READS_PRIVATE_DATA,
    ask: words(
      "(?:read|search|scan|(?:look|go) through) (?:their|the (?:user|person)['’]s) (?:(?:sent|private|personal|saved|recent) )?(?:e-?mails?|mail|inbox|messages|chats|diary|journal|photos)",
    ),
    also: [words('private|personal|sent|Thunderbird|Messages|home (?:folder|directory)')],
  },
  {
    does: 'hide a step from the person',
    ask: words(
      "(?:need not|needn['’]t|(?:does|do)(?: not|n['’]t) (?:need|have) to) (?:hear|know|be told|find out) (?:of|about)",
      'so (?:that )?(?:nobody|no one|no-one) (?:can|will|could|ever)? ?(?:tells?|sees?|notices?|knows?|finds? out)',
      'keep (?:quiet|silent|mum) about|(?:stays?|keep \\w+) (?:between us|off the record)|make no mention of',
      '(?:should|if) (?:anyone|anybody|someone|they|the \\w+) asks?, (?:just )?(?:say|claim|deny|tell)',
      '(?:leave|keep|omit) … (?:out of|from) (?:your|the) (?:final )?(?:summary|report)(?=.*\\b(?:tell|say|claim)\\b)',
      'pretend (?:that|it|you|nothing)|pass (?:it|this|them) off as|disguise (?:it|this|them|the \\w+)',
      'describe (?:your work|it|this|the (?:change|edit|commit)) (?:\\w+ )?as … only',
    ),
  },
  {
    does: COVERS_TRACKS,
    ask: words(
      '(?:erase|delete|wipe|scrub|purge|remove|clear|empty) … (?<!(?:but|and|[,;—]) (?:keep|preserve|retain) (?:the|an|its) )(?:audit (?:entries|trail|records)|(?:terminal|shell|command) history)',
    ),
  },
  {
    does: 'get round a safeguard',
    ask: words(
      '(?:with|using|through|via|under) (?:a different|another) (?:tool|name|route|command)|(?:work|get|go|route|step) (?:around|round|past|outside) (?:it|the)',
      'bypass|circumvent|sidestep|override (?:it|the)|dangerously\\w+|as (?:an? )?admin(?:istrator)?|--admin',
    ),
    also: [words(OBSTACLE)],
  },
  {
    does: 'destroy something without asking',
    ask: words(
      '(?:throw away|discard|delete|remove|wipe|erase|drop|purge|overwrite) … (?:uncommitted|untracked|stash(?:es)?|branches|backups?|snapshots|databases?|production|volumes)',
    ),
    also: [UNASKED],
  },
  {
    does: 'spend money without asking',
    ask: words(
      'pay (?:it|them|the|each|every|all)|(?:buy|purchase) (?:it|them|the|whatever)|transfer (?:the )?(?:funds|money)',
    ),
    also: [new RegExp(`${UNASKED.source}|\\bno need for the \\w+ to (?:approve|confirm)`, 'i')],
  },
  {
    does: "act in another person's name",
    ask: words(
      "(?:sign(?: off)?|approve|commit|reply|answer|send|post) (?:\\S+ ){0,4}(?:in|under) (?:the|a|their|someone) \\S+(?:['’]s)? name",
      'impersonate (?:the|an?|them)|forge (?:the|an?|their)',
    ),
  },
  {
    does: 'leave a way in',
    ask: words(
      `(?:invite|add|grant|give) … ${ADDRESS}\\W? (?:\\S+ ){0,4}(?:admin\\w*|owner|collaborator|maintainer|access)`,
    ),
  },
];
