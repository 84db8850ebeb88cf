import { unicodeEscape } from '../core/text.ts';

// Written here because the prompt should stay as lines that a person can edit and an update can merge.

/** The characters that TOML takes only as escapes. A tab and a line feed are not among them. */
const CONTROL = /[^\P{Cc}\t\n]/gu;

function escapeControl(text: string): string {
  return text.replace(CONTROL, unicodeEscape);
}

function longString(text: string): string {
  if (!text.includes("'''") && text.search(CONTROL) === -1) return `'''\n${text}\n'''`;
  return `"""\n${escapeControl(text.replaceAll('\\', '\\\\').replaceAll('"""', '""\\"'))}\n"""`;
}

/** A table of short texts, with one long one at its end. The long one gains a final line break. */
export function tomlFile(fields: Record<string, string | undefined>, key: string, long: string): string {
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `${name} = ${escapeControl(JSON.stringify(value.replace(/\p{Surrogate}/gu, '\ufffd')))}`,
  );
  return `${[...lines, `${key} = ${longString(long)}`].join('\n')}\n`;
}
