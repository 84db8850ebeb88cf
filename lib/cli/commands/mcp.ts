import type { Command } from 'commander';
import { TOOLS } from '../../mcp/tools.ts';
import { type Cli, withExamples } from '../context.ts';

export function define(command: Command, cli: Cli): void {
  command.action(async () => {
    const { serve } = await import('../../mcp/server.ts');
    if (cli.terminal.interactive) cli.note('Waiting for an MCP client on standard input. Ctrl-C stops the server.');
    await serve(TOOLS, cli.environment, cli.note);
  });
  withExamples(command, 'registry mcp', 'claude mcp add agent-registry -- registry mcp');
}
