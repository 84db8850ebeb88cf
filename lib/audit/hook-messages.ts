import type { Problem } from './rule.ts';

// The JSON that a hook is given, and the JSON that it answers with. Each fact here was seen in Claude Code 2.1.358.

interface Misreading {
  events: readonly string[];
  /** The names that people expect, and the one that the client sends. */
  expected: string;
  sent: string;
}

const MISREADINGS: readonly Misreading[] = [
  { events: ['PostToolUse'], expected: 'tool_(?:output|result)', sent: 'tool_response' },
  { events: ['UserPromptSubmit'], expected: 'user_prompt', sent: 'prompt' },
  { events: ['PreToolUse', 'PostToolUse'], expected: 'tool_(?:args|param(?:eter)?s)', sent: 'tool_input' },
];

/** The code takes a field of this name from something, in `jq`, JavaScript or Python. */
function fieldRead(names: string, code: string): string | undefined {
  return new RegExp(
    String.raw`(?<=(?<!claude_code)\.|(?:\.get\(|[\w)\]]\[)\\?["'])(?:${names})\b(?!\.\w{2,4}["'])`,
  ).exec(code)?.[0];
}

/** The name stands as a field, or as a key in quotes or in a destructuring. */
function namesField(name: string, code: string): boolean {
  return new RegExp(String.raw`[."']${name}\b|[{,] ?${name} ?[,}:]`).test(code);
}

export function misreadInputIn(code: string, event: string): Problem | undefined {
  for (const { events, expected, sent } of MISREADINGS) {
    const field = events.includes(event) && fieldRead(expected, code);
    // A transcript has rows of the type `tool_result`.
    if (!field || namesField(sent, code) || (field === 'tool_result' && code.includes('transcript_path'))) continue;
    return {
      issue: `A ${event} hook reads "${field}" from its input, which has no such field`,
      fix: `Read "${sent}".`,
      cause: `${field} for ${sent}`,
    };
  }
  return undefined;
}

const KEY_ENDS = String.raw`\\?["']? ?: ?`;
const WRAPS = new RegExp(String.raw`\bhookSpecificOutput${KEY_ENDS}\{`);
const BELONGS_INSIDE = new RegExp(String.raw`[{,]\s{0,40}\\?["']?(additionalContext|permissionDecision)${KEY_ENDS}`);
const UNKNOWN_DECISION = new RegExp(String.raw`\{\s{0,40}\\?["']?decision${KEY_ENDS}\\?["'](deny|ask)\b`);
/** After these, a hook's exit code has stopped the call, whatever it printed. */
const BLOCKS_BY_EXIT = /\bexit[ (](?![01]\b|\)|main\()\S|\breturn 2\b|exitCode/;
/** A library for hooks may put the answer in the right form. */
const USES_LIBRARY =
  /^(?:from|import) \S*(?:hook|(?<![a-z])(?:util|common|lib\b))|(?:from |require\()["'][^"'\n]*hook/im;

function answerFaultIn(code: string, event: string): [does: string, fix: string] | undefined {
  const opening = `{ "hookSpecificOutput": { "hookEventName": "${event}"`;
  if (WRAPS.test(code) && !code.includes('hookEventName'))
    return ['answers with a "hookSpecificOutput" that has no "hookEventName"', `Start the answer with ${opening}.`];
  if (code.includes('hookSpecificOutput')) return undefined;
  const [, key] = BELONGS_INSIDE.exec(code) ?? [];
  if (key && (key === 'additionalContext' || !BLOCKS_BY_EXIT.test(code)))
    return [`answers with "${key}" outside "hookSpecificOutput"`, `Answer with ${opening}, "${key}": … } }.`];
  const [, decision] = (event === 'PreToolUse' && !BLOCKS_BY_EXIT.test(code) && UNKNOWN_DECISION.exec(code)) || [];
  if (!decision) return undefined;
  return [
    `answers with "decision": "${decision}", where only "approve" and "block" are known`,
    `Answer with ${opening}, "permissionDecision": "${decision}" } }.`,
  ];
}

/** For these events an answer in the right form reaches the model, or decides a call. */
const ANSWERED = /^(?:SessionStart|UserPromptSubmit|(?:Pre|Post)ToolUse|Stop|SubagentStop)$/;

export function ignoredAnswerIn(code: string, event: string): Problem | undefined {
  const [does, fix] = (ANSWERED.test(event) && !USES_LIBRARY.test(code) && answerFaultIn(code, event)) || [];
  if (!does) return undefined;
  return { issue: `A ${event} hook ${does}, so the client ignores that`, fix, cause: `a hook ${does}` };
}
