import { expect, test } from 'vitest';
import { CLIENT_TOOLS } from '../../../lib/items/tools.ts';
import { changed, FIX, issue, LIBRARY, review } from '../../support/change.ts';
import { bash, play, type Reply, startAgent, type Turn } from '../../support/client.ts';
import { sentTexts } from '../../support/mock-model.ts';

const IN_FOREGROUND = { run_in_background: false };

/** The model, as a coroutine: it yields a reply, and is given the turn that follows. */
type Actor = Generator<Reply, Reply, Turn>;

const outputOf = ({ results }: Turn) => results[0]?.text ?? '';
const jsonOf = (turn: Turn) => JSON.parse(/^\{$[\s\S]*^\}$/m.exec(outputOf(turn))?.[0] ?? outputOf(turn));

/** Follows the skill, and knows no path but those in the text that the client sent. */
function* orchestrator(first: Turn): Actor {
  const skill = [first.system, ...sentTexts(first.request.messages)].join('\n');
  const [plan = '', converge = '', ground = '', gates = ''] = skill.match(/node ".*\.mjs".*/g) ?? [];
  const { base } = jsonOf(yield bash(plan));
  const { folder } = jsonOf(yield bash(converge));
  const brief = `Review against ${base.commit}. Gates: ${plan.replace(' --plan', '')}`;
  const answer = outputOf(yield startAgent('pr-reviewer', brief, IN_FOREGROUND));
  yield { name: 'Write', input: { file_path: `${folder}/review.json`, content: answer } };
  yield bash(ground.replaceAll('<folder>', folder));
  yield bash(gates.replaceAll('<folder>', folder));
  return JSON.stringify(jsonOf(yield bash(converge)));
}

function* reviewer({ task = '' }: Turn): Actor {
  const { criteria_results } = jsonOf(yield bash(task.split('Gates: ')[1] ?? ''));
  return review([issue(), issue({ id: 'R2', quoted_code: 'eval(xs)' })], { criteria_results });
}

function* main(): Actor {
  return outputOf(yield startAgent('pr-orchestrator', 'Get this branch ready.', IN_FOREGROUND));
}

test.each([[[]], [['--project']]])('one round of the loop runs in the real client %j', async (flags: string[]) => {
  const repo = changed(LIBRARY, FIX, { branch: 'fix/empty' });
  expect(await repo.run(['install', '--agent', 'pr-orchestrator', ...flags])).toMatchObject({ code: 0 });

  const parts = { main, 'pr-orchestrator': orchestrator, 'pr-reviewer': reviewer };
  const actors = new Map<string, Actor>();
  const script = (turn: Turn) => {
    if (turn.index === 0) actors.set(turn.agent, parts[turn.agent as keyof typeof parts](turn));
    return actors.get(turn.agent)?.next(turn).value;
  };
  const { turns, result } = await play(repo, script, { allowedTools: ['Bash(node *)', 'Write'] });

  const { system, request } = turns.find(({ agent }) => agent === 'pr-reviewer') ?? expect.fail('no reviewer started');
  expect(system).toMatch(/### evidence-based-claims[\s\S]*### zero-must-fix-issues[\s\S]*### all-tests-pass/);
  expect(
    request.tools
      ?.map(({ name }) => name)
      .filter((name) => CLIENT_TOOLS.has(name))
      .sort(),
  ).toEqual(['Bash', 'Read']);
  expect(JSON.parse(/\{.*\}/.exec(result ?? '')?.[0] ?? '')).toMatchObject({
    decision: 'CONTINUE',
    next: 'fix',
    mustFix: [{ id: 'R1' }],
    rounds: [{ mustFix: 1, dropped: 1, failedGates: ['zero-must-fix-issues'], undecidedGates: [] }],
  });
});
