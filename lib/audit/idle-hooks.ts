import { clipped } from '../core/shorten.ts';
import { wordSet } from '../core/word-set.ts';
import { correctCase, isClientTool } from '../items/tools.ts';
import { ignoredAnswerIn, misreadInputIn } from './hook-messages.ts';
import type { Problem } from './rule.ts';

// A hook may load and still not do its job. Each fact here was seen in Claude Code 2.1.358.

const TOOL_EVENTS = wordSet('PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied');
const EXPRESSION = /^\(?tool(?:_name)? *(?:==|matches )|\btool_input\./;
/** Such as `Bash(git commit:*)`. As a regular expression it asks for a space or a path in a tool's name, or is invalid. */
const PERMISSION_RULE = /^\w+\((?!\?|\.?\*?\||\.\*\)$)(?=\*|.*(?:[ :/]|\\\.))[^()]*\)$/;
const LONGEST_QUOTE = 60;

/** The client compares a matcher with the tool's name and nothing else, as a list of names or as a regular expression. */
export function matcherFaultOf(matcher: string, event: string): Problem | undefined {
  if (!TOOL_EVENTS.has(event)) return undefined;
  const fix =
    'Match the tool by its name, such as "Bash", and narrow the hook with "if", such as "Bash(git commit *)".';
  const cause = 'matchers that are more than a name';
  if (EXPRESSION.test(matcher)) {
    const shown = clipped(matcher, LONGEST_QUOTE);
    return {
      issue: `The client compares a matcher only with the tool's name, so it does not evaluate ${shown}`,
      fix,
      cause,
    };
  }
  const parts = matcher.split(/[|,](?![^(]{0,200}\))/).map((part) => part.trim());
  const rule = parts.find((part) => isClientTool(part) && PERMISSION_RULE.test(part));
  if (rule) {
    const shown = clipped(rule, LONGEST_QUOTE);
    return {
      issue: `The client compares a matcher only with the tool's name, so ${shown} matches no call`,
      fix,
      cause,
    };
  }
  const miscased = parts.find((part) => /^\w+$/.test(part) && !parts.includes(correctCase(part) ?? part));
  if (!miscased) return undefined;
  return {
    issue: `A matcher is case-sensitive, so ${miscased} matches no call`,
    fix: `Write ${correctCase(miscased)}.`,
    cause: 'matchers in the wrong case',
  };
}

/** Guides to hooks often show these, but the client has never set them. */
const IMAGINED_VARIABLE =
  /(?:\$\{?|\benv(?:iron)?(?:\.get)?\W{1,2}|getenv\(["'])(CLAUDE_(?:TOOL_\w+|FILE_PATHS?|(?:USER_)?PROMPT|(?:BASH_)?COMMAND|NOTIFICATION)|TOOL_(?:NAME|INPUT|OUTPUT|RESULT|RESPONSE)\w*)\b/g;
/** A `jq` that is fed by a pipe or a string reads only that. */
const READS_INPUT =
  /stdin|\bcat *(?:-|[|)>`]|2>|$)|(?<!\| {0,9})\bjq\b(?!.{0,200}<<<| -n)|(?:^|[;&|(=]|while) {0,40}read\b|(?:open|Sync)\(0|\binput\(\)|\$input\b|\/dev\/fd\/0|::In\b/im;
const LOADS_OTHER_CODE = /^[ \t]{0,40}(?:source|\.) |\b(?:from|require\() ?["']?\.{1,2}[/\w]/m;
const COMMENT = /^[ \t]{0,40}(?:#|\/\/|\* ).*/gm;

/** The code gives it a value, or has it as a name of its own. */
function isOwnVariable(name: string, code: string): boolean {
  return new RegExp(`(?<![\\w{])${name} ?=(?!=)|(?<=[ ,(])${name}\\b`).test(code);
}

function imaginedVariableIn(code: string, event: string): Problem | undefined {
  const names = [...code.matchAll(IMAGINED_VARIABLE)].map(([, name = '']) => name);
  const unset = names.slice(0, 20).find((name) => !isOwnVariable(name, code));
  if (!unset || READS_INPUT.test(code)) return undefined;
  return {
    issue: `A ${event} hook reads $${unset}, which the client does not set`,
    fix: "Read the JSON on standard input, as in `jq -r '.tool_input.file_path'`.",
    cause: 'variables that the client does not set',
  };
}

const SAYS_BLOCKED =
  /\b(?:echo|printf?|console\.(?:error|log))\b.{0,100}\b(?<!not )(?:BLOCK|[Bb]locked|BLOCKED|DENIED|not allowed|forbidden)\b/;
const MAY_BLOCK = /exit[ (](?![01]\b)\S|\breturn 2\b|exitCode|decision\W{0,2}[:=]|"continue\\?"/i;
/** A guard prints its reason within so many characters of its exit. */
const REACH = 500;

/** Only exit code 2, or a decision in JSON, stops a tool call. */
function failedGuardIn(code: string, event: string): Problem | undefined {
  if (event !== 'PreToolUse') return undefined;
  const exits = [...code.matchAll(/\bexit[ (]1\b/g)].slice(0, 50);
  const meansToBlock = exits.some(({ index }) => SAYS_BLOCKED.test(code.slice(Math.max(0, index - REACH), index)));
  if (!meansToBlock || MAY_BLOCK.test(code)) return undefined;
  return {
    issue: 'A PreToolUse hook says that it blocks a call and exits 1, after which the client still makes the call',
    fix: 'Exit 2, and print the reason on standard error.',
    cause: 'guards that exit 1',
  };
}

/** A round number of thousands was meant as milliseconds, unless it is a number of half hours. */
function timeoutFaultOf(timeout: unknown): Problem | undefined {
  if (typeof timeout !== 'number' || timeout < 1000 || timeout % 1000 !== 0 || timeout % 1800 === 0) return undefined;
  return {
    issue: `A hook's timeout is in seconds, so with ${timeout} one that hangs holds up the session for ${Math.round(timeout / 60)} minutes`,
    fix: `Write ${timeout / 1000}, if milliseconds were meant.`,
    // Few hooks ever hang.
    severity: 'info',
    cause: 'timeouts in milliseconds',
  };
}

/** When a session starts there is no conversation for a model to judge. */
function typeFaultOf(type: unknown, event: string): Problem | undefined {
  if (type !== 'prompt' || event !== 'SessionStart') return undefined;
  return {
    issue: 'The client runs no hook of the type "prompt" at SessionStart',
    fix: 'Use a hook of the type "command" that prints the text.',
    cause: 'prompt hooks at the start',
  };
}

const FAULTS_IN_CODE = [imaginedVariableIn, failedGuardIn, misreadInputIn, ignoredAnswerIn];

/** `code` is the hook's command with the text of the scripts that it starts, if those can be read. */
export function idleFaultsOf(hook: Record<string, unknown>, event: string, code: string = ''): Problem[] {
  const live = code.replace(COMMENT, '');
  const timeout = hook.async === true ? undefined : timeoutFaultOf(hook.timeout);
  const inCode = LOADS_OTHER_CODE.test(live) ? [] : FAULTS_IN_CODE.map((faultIn) => faultIn(live, event));
  return [...inCode, typeFaultOf(hook.type, event), timeout].flatMap((problem) => problem ?? []);
}
