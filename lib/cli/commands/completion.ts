import { type Command, Option } from 'commander';
import { RegistryError } from '../../core/errors.ts';
import { complete, SCRIPTS } from '../complete.ts';
import { type Cli, withExamples } from '../context.ts';

export function define(command: Command, cli: Cli): void {
  command
    .argument('[shell...]', 'bash, zsh or fish')
    .addOption(new Option('--after', 'print what may follow the words given; the scripts call this').hideHelp());
  withExamples(
    command,
    'source <(registry completion bash)',
    'source <(registry completion zsh)',
    'registry completion fish | source',
  );
  command.action(async (words: string[], { after }: { after?: boolean }) => {
    if (after && cli.wholeProgram) {
      const candidates =
        words[0] === 'completion' && words.length === 2
          ? Object.keys(SCRIPTS).filter((shell) => shell.startsWith(words[1] ?? ''))
          : await complete(await cli.wholeProgram(), words, cli.environment);
      return cli.print({ candidates }, () => candidates.join('\n'));
    }
    const [shell, script] = Object.entries(SCRIPTS).find(([name]) => name === words.join(' ')) ?? [];
    if (!script) throw new RegistryError('usage', 'name a shell', { hint: 'The shells are bash, zsh and fish.' });
    cli.print({ shell, script }, () => script);
  });
}
