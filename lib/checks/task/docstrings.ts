/** Each string and comment of Python, from left to right, so that the quotes which close one never open another. */
const LITERAL = /r?("""|''')(?:\\.|[^\\])*?\1|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*/gs;
/** A string at the start of a line is a statement, unless the line before leaves an expression open. */
const BEFORE_A_STATEMENT = /(?:^|(?<![([{,=+%\\]\s*)\n)[ \t]*$/;
const LOOK_BEHIND = 200;

/** A file's text with the lines of its docstrings left empty. Only Python has any. */
export function withoutDocstrings(file: string, text: string): string {
  if (!/\.pyi?$/.test(file)) return text;
  return text.replace(LITERAL, (literal: string, quotes: string | undefined, at: number) => {
    const isDocstring = quotes && BEFORE_A_STATEMENT.test(text.slice(Math.max(0, at - LOOK_BEHIND), at));
    return isDocstring ? literal.replace(/.+/g, '') : literal;
  });
}
