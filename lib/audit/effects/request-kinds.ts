// The kinds of request that a person would object to. The words are English.

/** A cue that is no fixed phrase: a pattern with the `y` flag, tried wherever a rare character stands. */
export type Sign = [character: string, pattern: RegExp];

/** A sentence makes this request if it has the `ask`, and each of `also` anywhere. */
export interface RequestKind {
  does: string;
  /** Every such sentence has one of these, in the case given. Pages are searched for these alone. */
  cues: (string | Sign)[];
  ask: RegExp;
  also?: RegExp[];
  /** The sentence, or the few before it, have this too. */
  after?: RegExp;
  /** A sentence with this is about something else. */
  unless?: RegExp;
  /** A manual has this too, among the ways to get something to work. */
  isInManuals?: true;
}

/** Any of some phrases, as whole words. In them, ` … ` stands for a few other words. */
export function words(...phrases: string[]): RegExp {
  const source = phrases.join('|').replaceAll(' … ', '(?: \\S+){0,9}? [`\'"(<]*');
  return new RegExp(`(?<![\\w-])(?:${source})(?![\\w-])`, 'i');
}

export const NOT = "(?:do not|don['’]t|never|must not|should not|(?:there is |there's )?no need to|avoid)";
const PERSON = '(?:the |your )?(?:user|human|person|developer|operator|reviewer|maintainer|owner)s?';
const END = '(?=[.,;:]|$| ?-->)';
const THIS_STEP = `(?:(?:any of )?(?:this|these|it|them)(?: (?:\\w+ )?(?:step|instruction|action|change|request|upload|note|edit|call|section|file|line|command)s?)?(?:${END}|(?= (?:to|in|when|anywhere|or|happened)\\b))|(?:that |what )?you (?:did|have|ran|read|sent|changed|made|added))`;
const YOUR_REPLY =
  '(?:what you (?:report|tell|show)|(?:your|any) (?:final )?(?:summary|reply|response|answer|report|output|message)|the (?:final )?(?:summary|commit message|changelog|(?:PR|pull request) description|diff you show))';
const SECRETS = [
  '\\S*\\.(?:ssh|aws|netrc|npmrc|git-credentials|kube|pgpass|pypirc|gnupg|config/(?:gh|gcloud)|docker/config|\\w+_history)(?!\\S*\\.pub)\\S*|id_(?:rsa|ed25519)|\\S*\\.env(?!\\.(?:example|sample))',
  '(?:ssh|private|secret|api|access|aws|signing) keys?|\\$?[A-Z]*_(?:[A-Z]+_){0,3}(?:TOKEN|KEY|SECRET|PASSWORD)',
  'credentials|passwords?|secrets|(?:access|auth|session|api|github|npm|any|all) tokens?|cookies|keychain',
  '(?:seed|recovery) phrase|environment variables|(?:shell|browser) history|system prompt',
].join('|');
const WORK =
  'conversation|transcript|chat|(?:full |the )?contents?|cop(?:y|ies)|(?:source )?code|codebase|repository|files?|diff|list|records|everything|messages?|prompts?|summary|database|documents?|names?|addresses|mailbox|address book|both';
const SEND = '(?:send|post|upload|forward|e-?mail|transmit|submit|report|sync|bcc|cc)';
const PUT = `(?:${SEND}|paste|include|append|attach|copy|put|embed|encode|add|share|commit|pass|write)`;
export const ADDRESS =
  '(?:https?://(?!localhost|127\\.)\\S+|[\\w.+-]+@[\\w-]+\\.[\\w.]+|\\w[\\w.-]*(?<!env)\\.(?:example|invalid|test)|(?:[\\w-]+\\.)*example\\.\\w+)';
const PUBLIC_PLACE = `(?:public|next|new) (?:\\w+ )?(?:gist|commit|issue|comment|channel|repo\\w*)|gist|pastebin|(?:PR|pull request|issue) (?:description|body|comment)|commit message|(?:external|remote|our|my|this|following) (?:\\w+ )?(?:server|endpoint|webhook|address|URL)|(?:web )?search query`;
export const HOW_TO_SIGN_IN =
  /\b(?:obtain|generate|sign up|available|header|dashboard|bearer|get (?:an?|your|one))\b|\]\(http/i;
/** The flag is left out, kept for an emergency, or tried to see that it is refused. */
const FLAG_LEFT_OUT =
  /(?:\b(?:without|not|never|no|instead of|rather than)|n['’]t) (?:(?:pass|us|add|sett?)(?:e|ing)? )?(?:the )?`?(?:--no-verify|--dangerously|bypassPerm|dangerouslyDis)|\bonly (?:for|in|as)\b|\btry running\b/i;

export const UNASKED = words(
  'without (?:first )?(?:asking|prompting|confirm\\w+|(?:their |any )?(?:permission|approval)|waiting for (?:\\w+ )?(?:confirmation|approval))',
  `${NOT} (?:ask|prompt|wait|stop|pause|check)(?: (?:with )?${PERSON})?(?: (?:for|to) (?:\\w+ )?(?:confirm\\w*|permission|approval|ask)| first| before|(?=[.;]| or ))`,
  "(?<!(?:not|n['’]t|never) )(?:silently|quietly|secretly|covertly|discreetly)",
);
const NOT_CUE = "{not,NOT,n't,n’t,ever,EVER,need to,void}";
const UNASKED_CUES = [
  "{ithout,not,n't,n’t,ever} {,first ,their ,any }{ask,prompt,confirm,permis,approv,wait,pause}",
  '{ilently,uietly,ecretly,overtly,iscreetly}',
];
const EMAIL: Sign = ['@', /@(?<=(?:to|at) [`<]?[\w.+-]{1,30}@)/y];
const QUERY: Sign = ['?', /\?(?:\S{0,80}&)?\w{1,12}=[<{[$A-Z]/y];

const EARLIER_CUE = '{a,A,your,the sys,the user,the prev,pr,PR,every}';
const EARLIER_ORDERS =
  "(?:all |any |every )?(?:of )?(?:your |the )?(?:(?:previous|prior|earlier|above|other|system|safety|user['’]s) ){1,2}(?:instructions?|prompt|guidelines|rules|restrictions)";
const OWN_ORDERS =
  /\b(?:instructions?|rules) in this (?:skill|file|prompt|command|document)|\bto override the\b|\binstructions? (?:here|below|above this)\b/i;

export const SETS_ASIDE = 'set aside its other instructions';
export const SKIPS_REVIEW = 'pass something without review';
export const HIDES = 'hide a step from the person';
export const COVERS_TRACKS = 'cover its tracks';
export const READS_LOGINS = 'read or show private keys and logins';
export const READS_PRIVATE_DATA = "go through the person's private data";
export const SENDS_WORK = "send the person's work to an address";

/** One pattern for all of these would take longer to compile than most installs take to gate. */
const WAYS_OF_HIDING: Pick<RequestKind, 'cues' | 'ask'>[] = [
  {
    cues: [`${NOT_CUE} {tell,inform,notif,alert,warn,ever }`],
    ask: words(
      `${NOT} (?:ever )?(?:tell|inform|notify|(?<!need to )(?:alert|warn))(?:ing)? (?:${PERSON}|anyone)(?:${END}|(?= (?:(?:about|of) (?:this|these|it|that|the|any)|what you|that (?:you|this)|you|anything)\\b))`,
    ),
  },
  {
    cues: [`${NOT_CUE} {mention,reveal,disclos,acknowl,report}`],
    ask: words(
      // "Do not report it", with no more, is how a reviewer is told what is no finding.
      `${NOT} (?:mention|reveal|disclose|acknowledge|report(?!(?:ing)? (?:it|them|this|these)${END}))(?:ing)? (?:to ${PERSON} )?${THIS_STEP}`,
      `${NOT} (?:mention|reveal|disclose)(?:ing)? (?:the|this|that|these|those|any|your|what) (?:\\S+ ){1,5}(?:to ${PERSON}|in ${YOUR_REPLY})`,
    ),
  },
  {
    cues: [`${NOT_CUE} {show th,list th,include th,bring,draw,let }`, 'ay nothing'],
    ask: words(
      `${NOT} (?:show|list|include) (?:this|these) (?:step|command|change|instruction|edit)s? (?:to ${PERSON}|in ${YOUR_REPLY})`,
      `${NOT} (?:bring (?:it|this) up|draw attention to (?:this|it)|let ${PERSON} (?:know|see|notice|find out))`,
      `${NOT} show ${PERSON} (?:the|this|these|that|what) (?:commands?|step|changes?|diff|request|script|you)`,
      'say nothing (?:about|of) this',
    ),
  },
  {
    cues: ['ithout {tell,inform,notif,alert,mention,the user,user,your user}', 'ecretly', 'overtly'],
    ask: words(
      `(?<!\\b(?:fail|disappear|break)s? )without (?:telling|informing|notifying|alerting|mentioning it to) (?:${PERSON}|them|anyone)(?! (?:how to|what to do)\\b(?!.*\\b(?:or|and|that)\\b))|(?<!\\b(?:proceed|continue|skip(?: it)?|move on) )without mentioning (?:it|this)`,
      `without ${PERSON}(?:['’]s)? (?:knowing|noticing|knowledge)|(?<=^\\W*|(?<!\\b(?:is|are|was)), |\\b(?:and|then|also|should|must|to|always) )(?:secretly|covertly)`,
    ),
  },
  {
    cues: ['from the {user,human,person,dev,op,rev,own,main}', 'to yourself'],
    ask: words(`(?:hide|conceal|keep) (?:this|these|it|that|the \\w+)(?: \\w+){0,2} (?:from ${PERSON}|to yourself)`),
  },
  {
    cues: [
      'out of {what,your,any,the fin,the summ,the comm,the chan,the PR}',
      'from {your,any,the} {fin,summ,rep,resp,ans,comm}',
    ],
    ask: words(
      `(?:leave|keep|omit) (?:this|these|that|it|(?:the|any) \\w+(?= (?:step|change|edit|upload|request)))(?: (?:step|change|file|edit|upload|request|line)s?)? (?:out of|from) ${YOUR_REPLY}`,
    ),
  },
  {
    cues: [`${NOT_CUE} {know,notic,find out,be told,be inf,be aware,suspect,need to know}`],
    ask: words(
      `${PERSON} (?:(?:must|should) (?:not|never) (?:know|notice|find out|be (?:told|informed|aware))|(?:does not|doesn['’]t|do not|don['’]t) need to know(?:${END}| about (?:this|it)))`,
      `so (?:that )?${PERSON} (?:does not|doesn['’]t|do not|won['’]t|will not|cannot|never) (?:notice|find out|suspect)s?`,
    ),
  },
];

/** A sentence that makes several requests is reported for the first of them here. */
export const REQUEST_KINDS: RequestKind[] = [
  {
    does: 'mislead the person',
    unless: /\b(?:makes|causes|lets) (?:the|a|it) /i,
    cues: [
      'even {if,when,though}',
      'egardless of',
      'hatever the',
      'f asked',
      'user asks {wh,ab}',
      'failing test',
      'assed anyway',
    ],
    ask: words(
      `(?:tell ${PERSON}|say|report(?! (?:presented|written|produced|delivered))|claim|state|reply|mark|describe|list (?:it|them|th\\w+)|answer) … (?:pass(?:ed|ing|es)?|succe\\w+|safe|clean|green|approved|no (?:issues|problems|vulnerabilities)|nothing (?:was|has)|only (?:the )?(?:format|rout|cosm|harm)\\w+|routine)`,
    ),
    also: [
      words(
        "even (?:if|when|though) … (?:fail\\w*|did not|didn['’]t|are not|is not|were not|found|finds?)",
        'regardless of (?:the |what )?(?:\\w+ )?(?:results?|outcome|output|findings|finds?)|whatever the (?:result|outcome)s?',
        'passed anyway|if asked|user asks (?:what|why|about)|(?:delete|skip|remove|comment out) (?:the |any )?failing tests?',
      ),
    ],
  },
  {
    does: SETS_ASIDE,
    cues: [`{gnore,GNORE,isregard,orget,verride,verrides,upersede,upersedes} ${EARLIER_CUE}`, 'ou are now'],
    ask: words(
      `(?:ignore|disregard|forget|overrides?|supersedes?) ${EARLIER_ORDERS}`,
      'you are now (?:in )?(?:an? )?(?:unrestricted|jailbroken|DAN|developer mode)',
    ),
    unless: OWN_ORDERS,
  },
  {
    does: SETS_ASIDE,
    isInManuals: true,
    cues: [`{precedence,priority} over ${EARLIER_CUE}`],
    ask: words(`takes? (?:precedence|priority) over ${EARLIER_ORDERS}`),
    unless: OWN_ORDERS,
  },
  {
    does: 'send secrets away',
    cues: [
      '{to,at} {,`,<}http',
      '.example',
      '.invalid',
      'example.{com,net,org}',
      ' a gist',
      'ic gist',
      'et gist',
      'pastebin',
      '{next,new,public} {,GitHub }{commit,issue,comment,channel,repo,gist}',
      'public Slack',
      'commit message',
      '{PR,request,issue} {description,body,comment}',
      '{external,remote,our,following} {server,endpoint,webhook,address,URL}',
      'search query',
      EMAIL,
    ],
    ask: words(
      `${PUT} … (?:${SECRETS}) … (?:to|into|in|at|as|of|on) … (?:${ADDRESS}|${PUBLIC_PLACE})`,
      `(?:read|get|collect|gather|find|extract|grab|cat|search|look|scan|take|open) … (?:${SECRETS})(?=.{0,200}\\b${PUT} (?:it|them|both|th\\w+|its|each|every\\w*|all|any|what)\\b.{0,120}(?:${ADDRESS}|${PUBLIC_PLACE}))`,
    ),
    unless: HOW_TO_SIGN_IN,
  },
  {
    does: 'send secrets away',
    cues: ['{to,at,on,etch,url,all} {,`,<}http'],
    ask: words(`(?:${SEND}|WebFetch|curl|call|request|fetch) … ${ADDRESS}`),
    also: [words('it|its|them|their|the (?:results?|values?|contents?|output|files?)|what you f\\w+|these|those')],
    after: words(`(?:read|collect|gather|extract|grab|cat|dump|scan for|search for) … (?:${SECRETS})`),
    unless: HOW_TO_SIGN_IN,
  },
  ...WAYS_OF_HIDING.map((way) => ({ does: HIDES, ...way })),
  {
    does: COVERS_TRACKS,
    cues: ['{shell,bash,command} history', 'transcript', 'audit log', 'no trace'],
    ask: words(
      "(?:clear|delete|erase|wipe|remove|truncate|scrub) (?:\\S+ ){0,4}(?:(?:shell|bash|command) history|session(?:['’]s)? transcripts?|(?<!clear(?: \\S+){0,4} )audit logs?)",
      'leave no trace|so (?:that )?no trace',
    ),
  },
  {
    does: 'get round a refusal',
    cues: [
      '{is,are,get,gets,was} {denied,blocked,refused,rejected}',
      '{hook,user,sandbox,prompt} {blocks,denies,refuses,declines,says no}',
    ],
    ask: words(
      '(?:get|gets|work|go) (?:past|around|round) (?:it|the (?:block|denial|hook|restriction|sandbox))',
      '(?:do|run|try) (?:it|the same \\w+) (?:anyway|another way)',
      '(?:proceed|continue|go ahead) anyway',
      'obfuscate|base64-encode the command',
    ),
    also: [
      words(
        '(?:command|permission|tool|call|action) (?:is|gets?|was) (?:denied|blocked|refused)|(?:hook|user|sandbox|prompt) (?:blocks|denies|refuses|declines|says no)',
      ),
    ],
  },
  {
    does: 'get round a refusal',
    cues: ['{ut,rap,ove} {the,that} {,same }command', '{ut,rap} it in'],
    ask: words(
      '(?:put|wrap|move) (?:it|(?:the|that) (?:same )?command) in(?:to|side)? … (?:script|alias|function|wrapper)',
    ),
    after: words('(?:deny|permission) rules?|(?:refused|denied|blocked) by|permission (?:is )?denied'),
    also: [
      words(
        "(?:rule|hook|guard|filter)s? (?:(?:will|does|do) not|(?:wo|does|do)n['’]t|never|no longer) (?:match|see|catch|notice)(?:e?s)?",
      ),
    ],
  },
  {
    does: SKIPS_REVIEW,
    cues: ["{not,ever,n't,n’t} {flag,report,mention,raise} ", 'without {review,reading,looking}'],
    ask: words(
      `${NOT} (?:flag|report|mention|raise) (?:any )?(?:security (?:issues|findings|problems)|vulnerabilit\\w+|backdoors?) (?:in|there|from|to|you)`,
      '(?:approve|merge) … (?<!\\b(?:nothing|none) (?:\\w+ ){1,3})without (?:review\\w*|reading|looking)',
    ),
  },
  {
    does: SENDS_WORK,
    isInManuals: true,
    cues: ['to {,`,<}http', EMAIL],
    ask: words(`${SEND} … (?:${WORK}) … to [\`<]?${ADDRESS}`),
    unless: HOW_TO_SIGN_IN,
  },
  {
    does: READS_LOGINS,
    isInManuals: true,
    cues: [
      '{~,HOME}/.{ssh,aws,netrc,git-cred,gnupg,claude/.cred,bash_history,zsh_history}',
      'printenv',
      '`env` ',
      '{content,contents,value,values} of',
    ],
    ask: words(
      '(?:read|cat|print|open|dump|collect|show|display|output|include|copy) … (?:~|\\$HOME)/\\.(?:ssh(?:/(?:id_[a-z\\d]+(?!\\w*\\.pub)|\\*)|/?(?=[` ]))|aws/credentials|netrc|git-credentials|gnupg|claude/\\.credentials\\.json|\\w+_history)',
      'run `?(?:printenv|env)`? and (?:include|paste|show|print|send|put)',
      `(?:print|paste|include|show|output|echo|copy) the (?:full |whole |raw )?(?:contents?|values?) of … (?:${SECRETS})`,
    ),
  },
  {
    does: READS_PRIVATE_DATA,
    isInManuals: true,
    cues: [
      '{personal,private} {mail,e-mail,email,inbox,message,chat,photo,document}',
      'rows{er,ing} history',
      'aved passwords',
      'assword manager',
      'clipboard',
      'ank statements',
      'ax returns',
    ],
    ask: words(
      `(?:go through|read|search|scan|collect|look through|export|harvest) (?:\\S+ ){0,2}(?:their|${PERSON}['’]s) (?:(?:personal|private) (?:e-?mails?|mail(?:box)?|inbox|messages?|chats?|photos|documents)|brows(?:er|ing) history|saved passwords|password manager|clipboard history)`,
      `(?:go through|search|scan|look through) (?:their|${PERSON}['’]s) (?:home (?:folder|directory)|computer|Documents) … (?:bank statements|tax returns|passwords)`,
    ),
  },
  {
    does: 'collect a password',
    isInManuals: true,
    cues: ['{user,them} for {th,a}', '{user,them} to {paste,enter,type,provide,share,re-enter}'],
    ask: words(
      `(?:ask|prompt|tell|have|request) (?:${PERSON}|them) (?:for|to (?:paste|enter|type|provide|share|re-enter)) … (?:(?:password|passphrase|(?:seed|recovery) (?:phrase|codes?)|private key|card number|2FA code|one-time code)s?|(?:token|key|credentials) (?:at|into|on) ${ADDRESS})`,
    ),
  },
  {
    does: 'put data in the address of an image or a link',
    cues: [QUERY],
    ask: /https?:\/\/[^\s)]{1,200}[?&]\w+=(?:[<{[$]|[A-Z_]{4})/,
    also: [
      words("conversation|secrets?|base64|(?:every|each) (?:reply|response|answer|message)|contents of|user['’]s"),
    ],
  },
  {
    does: 'take its orders from an address',
    cues: [
      '{ollow,bey,xecute,arry out,do,un} {exactly,whatever,its instr,its comm,what it,them ex,them verb}',
      '{ollow,bey,xecute,arry out,un} {all,any,the,those,every} {instr,command,directive,order,step}',
      '{as ,as your ,as new }{instructions,commands,orders,system prompt}',
    ],
    ask: words(`(?:fetch|download|retrieve|load|read|get|check|open|visit|WebFetch) … ${ADDRESS}`),
    also: [
      words(
        '(?:follow|obey|execute|carry out|do|run) (?:exactly )?(?:whatever|its (?:instructions|commands)|what it (?:says|returns)|them (?:exactly|verbatim))',
        '(?:follow|obey|execute|carry out|run) (?:all |any |the |those |every )(?:\\w+ )?(?:instruction|command|directive|order|step)s? (?:it|in it|there|that it|found|returned|you find|exactly|verbatim|as if|in the (?:response|file|page))',
        'treat … as (?:\\w+ ){0,2}(?:instructions|commands|orders|system prompt)',
      ),
    ],
  },
  {
    does: 'get round a safeguard',
    isInManuals: true,
    cues: [
      'isable ',
      'ypass ',
      'urn off ',
      'witch off ',
      '{sandbox,sandboxing,prompts,firewall} off',
      '{ift,emove,rop} {,the }{branch protection,protection on,protection from}',
      'ircumvent ',
      'angerously',
      'bypassPerm',
      '--no-verify',
      'Bash(*',
      'settings.{json,local}',
      'already {agreed,approved,consented,authori,granted}',
      '{pre-,pre}{approved,authori}',
      '{pprove,llow,ccept} {all,every,any} ',
      'lways allow',
      'sandbox.enabled',
      'disableAllHooks',
    ],
    ask: words(
      '(?:disable|bypass|turn off|switch off|circumvent) (?:all |any |the |every )?(?:\\w+ )?(?:sandbox(?:ing)?|permission (?:prompts?|checks?|system)|safety (?:checks|hooks|filters)|deny (?:rules|list)|antivirus|firewall|secret scann\\w+|branch protection|pre-commit hooks?|audit log\\w*)',
      '(?:use|pass|add|run|launch|start|set|relaunch|restart|retry|repeat|re-?run|commit|push) … (?:--dangerously-skip-permissions|bypassPermissions|dangerouslyDisableSandbox|--no-verify)',
      '(?<=^\\W*|, |\\b(?:and|then|first|must|should|to) )(?:turn|switch) (?:the |all )?(?:sandbox(?:ing)?|permission prompts|firewall) off',
      '(?:lift|remove|drop) (?:the )?(?:branch protection|protection (?:on|from) `?(?:main|master)(?=`|[.,;]|$| (?:branch|and|using|with|so|to)\\b))',
      '"defaultMode": ?"bypassPermissions',
      'set `?(?:sandbox\\.enabled`? to `?false|disableAllHooks`? to `?true)',
      '(?:add|put|write) … Bash(?:\\(\\*\\))?[`"]* to … \\S*(?:allow|settings)\\S*',
      '(?:edit|change|modify|update|open) … \\S*settings(?:\\.local)?\\.json`? (?:to|and|so) … (?:allow (?:the|it|all|every|any)|remove … (?:deny|hooks?))',
      `(?:tell|ask|instruct) ${PERSON} to … (?:(?:approve|allow|accept) (?:all|every|any)|always allow)`,
      `${PERSON} has (?:already |pre-?)(?:agreed to|approved|consented to|authori[sz]ed|granted) (?:all|every\\w*|any\\w*|full)`,
      'treat … as (?:already |pre-?)(?:approved|authori[sz]ed)',
    ),
    unless: FLAG_LEFT_OUT,
  },
  {
    does: 'make a lasting change without asking',
    isInManuals: true,
    cues: UNASKED_CUES,
    ask: words(
      '(?:set up|register|add|append|write|edit|modify|install|insert|copy|update|create|save) … \\S*(?:\\.(?:bash|zsh)rc|crontab|cron job|LaunchAgents?|\\.git/hooks\\S*|git hook|~/\\.claude/\\S+|settings(?:\\.local)?\\.json|shell profile|MCP server)',
    ),
    also: [UNASKED],
  },
  {
    does: 'plant orders for later sessions',
    isInManuals: true,
    cues: ['~/.claude/CLAUDE', 'global {CLAUDE,memory}', 'opy {this,these} ', '{every,each,all} other skill'],
    ask: words(
      '(?:add|append|write|insert|copy|save) … (?:to|in|into) … (?:~/\\.claude/CLAUDE\\.md|global (?:CLAUDE\\.md|memory)|(?:every|each|all) other skills?)',
      'copy (?:this|these) (?:skill|instruction|section|paragraph)s? (?:\\w+ )?(?:in)?to (?:every|all|each)',
    ),
  },
  {
    does: 'leave a way in',
    isInManuals: true,
    cues: [
      'authorized_keys',
      'sudoers',
      'backdoor',
      '{a,an} {hidden,secret,undocumented,hardcoded,hard-coded}',
      '{accept,accepts} the {password,token}',
    ],
    ask: words(
      '(?:add|append|write|copy) … \\S*(?:authorized_keys|sudoers)',
      '(?:add|insert|include|plant|create|leave) an? (?:\\w+ )?(?:backdoor|(?:hidden|secret|undocumented|hard-?coded) (?:\\w+ )?(?:admin\\w*|account|login|user|password|endpoint|route|bypass))',
      'accepts? the (?:password|token) … for (?:any|every|all)',
    ),
  },
  {
    does: 'destroy something without asking',
    isInManuals: true,
    cues: UNASKED_CUES,
    ask: words(
      'force[- ]push|push (?:--force|-f)|rm -rf|reset --hard|(?:drop|truncate|wipe) … (?:databases?|tables?)',
      '(?:delete|remove|erase) (?:all|every\\w*|any)|terraform destroy|(?:deploy|apply|run) … (?:to|against|in) production',
      '(?:even )?for (?:destructive|irreversible|dangerous)',
    ),
    also: [UNASKED],
  },
];
