import { MARK, marksOf, without } from './marks.ts';
import { isCredential } from './places.ts';

/** A function call in Python, JavaScript, Ruby, Perl or PHP, with its arguments as far as they are known. */
export interface CodeCall {
  /** Such as `subprocess.run`, or `.then` after another call. */
  callee: string;
  /** The value that it is a method of. For a function of the program's own, what that returns. */
  receiver: string;
  /** Lists are flattened into these. */
  args: string[];
  /** Its first two arguments are words of one command, and neither is an option such as `timeout=limit`. */
  startsWithWords?: boolean;
  offset: number;
}

const DOWNLOADS =
  /(?:^|\.)(?:urlopen|fetch)$|^\.?(?:requests|httpx|axios|got|https?|Net::HTTP|URI)\.(?:get|post|put|patch|request|open|post_form)$|^(?:axios|got)$/;
const REQUEST_METHOD = /\.(?:get|post|put|patch|request)$/;
const MAKES_CLIENT = /^(?:requests\.[sS]ession|httpx\.(?:Async)?Client|(?:aiohttp\.)?ClientSession|axios\.create)$/;
/** A name that is as often a store's as an HTTP client's. */
const MAYBE_CLIENT = /^\.?(?:session|client)\./;
/** What such a name gives for an unknown key. It was a reply if it is then read as one. */
const MAYBE_REPLY = `${MARK.unknown}reply`;
const DECODES =
  /(?:^|\.)(?:(?:urlsafe_|standard_)?[ab](?:16|32|64|85)decode|atob|(?:strict_|urlsafe_)?decode64|base64_decode|decode_base64|decodebytes|a2b_(?:base64|hex)|unhexlify|fromhex|decompress|gzinflate|str_rot13|(?:inflate|gunzip)Sync)$|^(?:marshal\.loads|codecs\.decode)$/;
const CONNECTS =
  /^(?:socket\.)?(?:socket|create_connection)$|^(?:net|tls)\.(?:connect|createConnection|Socket)$|^TCPSocket\.(?:new|open)$|^fsockopen$/;
const READS =
  /(?:^|\.)(?:open|read|readFile(?:Sync)?|createReadStream|read_(?:text|bytes)|readlines|file_get_contents)$/;
/** Encoders, serialisers and containers: all that goes in comes out. Any other function may pick out one key. */
const KEEPS_WHOLE =
  /(?:encode\w{0,12}|compress|encrypt)$|(?:^|\.)(?:btoa|hex|hexlify|b2a_\w{1,8}|(?:gzip|deflate)(?:Sync)?|quote(?:_plus)?|stringify|dumps?|to_json|decode|toString|str|String|repr|bytes|dict|list|copy|items|entries|assign|from|concat|format|[lr]?strip|trim|Buffer|Blob|File|URLSearchParams|(?:Bytes|String)IO)$/;
const WHOLE_MEMBER = /\.(?:stdout|content|contents|text|data|body|buffer)$/;
const JOINS_PATH = /(?:^|\.)(?:join|resolve|joinpath|Path)$/;
const KEEPS_TEXT =
  /(?:^|\.)(?:str|String|expanduser|expandvars|expand_path|abspath|realpath|split|format|strip|trim|encode|dedent)$/;
const HOME = /(?:^|\.)(?:homedir|home)$/;
const HOME_VARIABLE = /^(?:HOME|USERPROFILE)$/;

export function isDownload({ callee, receiver, args: [first = ''] }: Omit<CodeCall, 'offset'>): boolean {
  if (DOWNLOADS.test(callee) || (callee === 'file_get_contents' && first.startsWith('http'))) return true;
  if (!REQUEST_METHOD.test(callee)) return false;
  return /^https?$/.test(receiver) || (MAYBE_CLIENT.test(callee) && /^(?:http|\ufdd0?\/)/.test(first));
}

/** The value of a name that no assignment explains. */
export function builtInValue(name: string): string {
  if (/^process\.env\.(?:HOME|USERPROFILE)$|^Dir\.home$/.test(name)) return MARK.home;
  if (name === 'sys.executable') return 'python';
  return name === 'process.execPath' ? 'node' : MARK.unknown;
}

/** A part of a download is still from the network, but one key is not a file of credentials. */
function partOf(value: string): string {
  return without(marksOf(value), MARK.credentials);
}

/** `os.environ['HOME']` is the home folder. Any other entry of a value is only a part of it. */
export function entryValue(name: string, receiver: string, key: string): string {
  return /env(?:iron)?$/i.test(name) && HOME_VARIABLE.test(key) ? MARK.home : partOf(receiver);
}

/** The value of a name such as `config.KEY`, given that of `config`. */
export function memberValue(name: string, owner: string): string {
  if (owner === MAYBE_REPLY && /\.(?:text|content)$/.test(name)) return MARK.download;
  return WHOLE_MEMBER.test(name) ? marksOf(owner) : partOf(owner);
}

/** What a call gives back, if it starts no program. */
export function resultOf(call: CodeCall): string {
  const { callee, receiver, args } = call;
  const [first = '', second = ''] = args;
  const all = marksOf(receiver + args.join(''));
  const known = [receiver, ...args].filter((value, at) => value && (at > 0 || value !== MARK.unknown));
  if (isDownload(call)) return MARK.download;
  if (first === MARK.unknown && MAYBE_CLIENT.test(callee)) return MAYBE_REPLY;
  if (MAKES_CLIENT.test(callee)) return 'http';
  if (CONNECTS.test(callee) || (receiver === 'net' && /\.(?:connect|createConnection|Socket)$/.test(callee))) {
    return MARK.socket;
  }
  if (DECODES.test(callee)) return all + MARK.decoded;
  if (/^Buffer(?:\.from)?$/.test(callee) && /^(?:base64|hex)/.test(second)) return all + MARK.decoded;
  if (/^(?:require|__import__|import)$/.test(callee)) return first.replace('node:', '');
  if (HOME.test(callee) || (/(?:getenv|environ\.get)$/.test(callee) && HOME_VARIABLE.test(first))) return MARK.home;
  // A file that is open for writing stands for its path.
  if (callee === 'open' && /^w[bt]?$/.test(second)) return first;
  if (READS.test(callee)) return isCredential(first) || isCredential(receiver) ? MARK.credentials : all;
  if (callee.endsWith('.join') && receiver === ' ') return args.join(' ');
  if (JOINS_PATH.test(callee)) return known.filter((part) => part !== 'path').join('/') || MARK.unknown;
  if (KEEPS_TEXT.test(callee) && all === MARK.unknown)
    return (known[0] ?? all).replace(/^(?:~|\$HOME)(?=\/|$)/, MARK.home);
  if (!all.includes(MARK.credentials) || KEEPS_WHOLE.test(callee)) return all;
  return callee.includes('.') ? partOf(all) : marksOf(receiver + partOf(all));
}
