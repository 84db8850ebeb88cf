/** `@notes.md` and `@src/x` attach a file. A decorator or a handle does not look like this. */
const FILE_MENTION = /(?<=^|\s)@(?=[.~/"]|[\w.-]{1,200}(?:\/|\.\w{1,4}[.,;:]?(?:\s|$)))/g;

/**
 * The client expands a command's body, even inside fences, and never an agent's. This makes an agent's text inert.
 * Where the client has no escape, the text changes to a form that means the same to a shell.
 */
export function escapeForCommand(text: string): string {
  return text
    .replace(/(\\?)\$(\d+|ARGUMENTS)/g, (_, slash: string, name: string) => (slash ? `\\\${${name}}` : `\\$${name}`))
    .replace(/\$\{(CLAUDE_[A-Z_]+)\}(\w?)/g, (_, name: string, next: string) =>
      next ? `\${${name}:-}${next}` : `$${name}`,
    )
    .replaceAll('```!', '``` !')
    .replace(/(?<=^|\s)!(?=`)/g, '\\!')
    .replace(FILE_MENTION, '\\@');
}
