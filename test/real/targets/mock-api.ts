// A model on loopback that speaks the three protocols of the other clients: OpenAI's two, and Gemini's.
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';

export interface Call {
  name: string;
  input: Record<string, unknown>;
  namespace?: string;
}

export interface ApiRequest {
  model: string;
  /** Every string in the request, tool definitions included, one after another. */
  text: string;
  tools: string[];
  // biome-ignore lint/suspicious/noExplicitAny: a test reads whatever was sent
  body: any;
}

/** A tool call, or nothing for "Done." */
export type ApiScript = (request: ApiRequest) => Call | undefined | Promise<Call | undefined>;

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

const toolsIn = (tools: ApiRequest['body'][] = []): string[] =>
  tools.flatMap((tool) => {
    const nested = tool.functionDeclarations ?? tool.tools;
    return nested ? toolsIn(nested) : (tool.function?.name ?? tool.name ?? tool.type);
  });

function responsesEvents(id: string, call?: Call) {
  const item = call
    ? { type: 'function_call', call_id: id, ...call, arguments: JSON.stringify(call.input) }
    : { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: 'Done.' }] };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
  ];
}

function chatEvents(id: string, call?: Call) {
  const named = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const delta = named ? { tool_calls: [{ index: 0, id, type: 'function', function: named }] } : { content: 'Done.' };
  const chunk = { id, object: 'chat.completion.chunk', created: 1, model: 'mock' };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }], usage },
  ];
}

function geminiEvents(call?: Call) {
  const parts = [call ? { functionCall: { name: call.name, args: call.input } } : { text: 'Done.' }];
  return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }];
}

export async function startMockApi(script: ApiScript) {
  const requests: ApiRequest[] = [];
  const server = http.createServer(async (incoming, response) => {
    const url = incoming.url ?? '';
    const sent = await readText(incoming);
    if (!/\/responses$|\/chat\/completions$|:streamGenerateContent/.test(url) || !sent) {
      response.writeHead(404).end('{}');
      return;
    }
    const body = JSON.parse(sent);
    const model = body.model ?? /models\/(.+):/.exec(url)?.[1];
    const request = { model, text: stringsIn(body).join('\n'), tools: toolsIn(body.tools), body };
    const id = `call_${requests.push(request)}`;
    const call = await script(request);
    const events = body.contents ? geminiEvents(call) : body.input ? responsesEvents(id, call) : chatEvents(id, call);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, stop };
}
