import http from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Block {
  type: string;
  text?: string;
  tool_use_id?: string;
  is_error?: boolean;
  content?: Content;
}
type Content = string | Block[] | undefined;

export interface ModelRequest {
  model: string;
  system: Content;
  messages: { role: string; content: Content }[];
  tools?: { name: string }[];
}

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

/** One request to the model, as the test that plays it sees it. */
export interface Turn {
  /** `main`, or the type of the subagent. */
  agent: string;
  /** The subagent's id, which `SendMessage` takes. */
  id: string | undefined;
  /** The prompt that the subagent was started with. */
  task: string | undefined;
  /** How many turns this thread has had before. */
  index: number;
  system: string;
  /** All that the client has sent since the model last spoke: tool results, messages and reminders. */
  text: string;
  /** The result of each tool call of the last reply, in the order of the calls. */
  results: { name: string; text: string; isError: boolean }[];
  request: ModelRequest;
}

/** Tool calls, or the text that ends the turn. Nothing means "Done." */
export type Reply = ToolCall | ToolCall[] | string | undefined;
export type Script = (turn: Turn) => Reply | Promise<Reply>;

type IssuedCall = ToolCall & { id: string };

export const blocks = (content: Content): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);

export const texts = (content: Content): string[] =>
  blocks(content).flatMap((block) => (block.type === 'tool_result' ? texts(block.content) : (block.text ?? [])));

export const sentTexts = (messages: ModelRequest['messages'] = []) => messages.flatMap(({ content }) => texts(content));

function stream(response: http.ServerResponse, id: string, model: string, reply: IssuedCall[] | string) {
  const send = (type: string, data: object) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const parts =
    typeof reply === 'string'
      ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: reply } }]
      : reply.map((call) => ({
          start: { type: 'tool_use', ...call, input: {} },
          delta: { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
        }));
  const usage = { input_tokens: 1, output_tokens: 1 };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', { message: { id, type: 'message', role: 'assistant', model, content: [], usage } });
  parts.forEach(({ start, delta }, index) => {
    send('content_block_start', { index, content_block: start });
    send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
  });
  send('message_delta', { delta: { stop_reason: typeof reply === 'string' ? 'end_turn' : 'tool_use' }, usage });
  send('message_stop', {});
  response.end();
}

/** A request does not name its subagent, so it is known by the prompt of the call that started it. */
function starterOf(request: ModelRequest, calls: IssuedCall[], claimed: Set<IssuedCall>) {
  const sent = sentTexts(request.messages).map((text) => text.trim());
  return calls.find(
    (call) => call.name === 'Agent' && !claimed.has(call) && sent.includes(String(call.input.prompt).trim()),
  );
}

/** A Messages API on loopback whose replies come from `script`. */
export async function startMockModel(script: Script) {
  const turns: Turn[] = [];
  const calls: IssuedCall[] = [];
  const starters = new Map<string, IssuedCall | undefined>();
  const failures: unknown[] = [];
  const run = Date.now().toString(36);
  let replies = 0;

  function turnOf(request: ModelRequest, id: string | undefined): Turn {
    if (id && !starters.has(id)) {
      starters.set(id, starterOf(request, calls, new Set([...starters.values()].flatMap((call) => call ?? []))));
    }
    const starter = id ? starters.get(id)?.input : undefined;
    const fresh = request.messages.slice(request.messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    const freshBlocks = fresh.flatMap(({ content }) => blocks(content));
    return {
      agent: id ? String(starter?.subagent_type ?? 'general-purpose') : 'main',
      id,
      task: starter && String(starter.prompt),
      index: turns.filter((turn) => turn.id === id).length,
      system: texts(request.system).at(-1) ?? '',
      text: sentTexts(fresh).join('\n\n'),
      results: calls.flatMap(({ id, name }) => {
        const result = freshBlocks.find((block) => block.tool_use_id === id);
        return result ? { name, text: texts(result.content).join('\n'), isError: Boolean(result.is_error) } : [];
      }),
      request,
    };
  }

  async function answer(request: ModelRequest, id: string | undefined): Promise<IssuedCall[] | string> {
    // The client also asks for titles and summaries, with no tools on offer.
    if (!id && !request.tools?.length) return 'Done.';
    const turn = turnOf(request, id);
    turns.push(turn);
    const reply = (await script(turn)) ?? [];
    if (typeof reply === 'string') return reply;
    const issued = [reply].flat().map((call, index) => ({ ...call, id: `toolu_${run}_${calls.length + index}` }));
    calls.push(...issued);
    return issued.length > 0 ? issued : 'Done.';
  }

  const server = http.createServer(async (incoming, response) => {
    const body = await incoming.toArray().then(Buffer.concat, () => undefined);
    if (!body || incoming.url?.split('?')[0] !== '/v1/messages') return response.writeHead(404).end();
    const request: ModelRequest = JSON.parse(body.toString());
    const reply = await answer(request, incoming.headers['x-claude-code-agent-id']?.toString()).catch((error) => {
      failures.push(error);
      return 'The script failed.';
    });
    stream(response, `msg_${run}_${replies++}`, request.model, reply);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    turns,
    /** What the script threw, such as a failed expectation. */
    failures,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
