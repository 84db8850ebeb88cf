import type { Language } from './danger.ts';

/** Where an interpreter gets its program from: an argument, a file, its input, or an encoded argument. */
export type ProgramSource = { text: string } | { file: string } | 'input' | 'encoded';

const INLINE: Record<Language, RegExp> = {
  shell: /^(?:-[a-z]{0,5}c[a-z]{0,5}|--command)$/,
  powershell: /^(?:-c|-command|\/[ck])$/i,
  python: /^-[A-Za-z]{0,3}c$/,
  javascript: /^(?:-[ep]|-pe|--eval|--print|eval)$/,
  ruby: /^-[a-z]{0,4}e$/,
  perl: /^-\w{0,6}[eE]$/,
  php: /^-r$/,
};

const TAKES_VALUE: Partial<Record<Language, RegExp>> = {
  shell: /^[-+][a-z]{0,5}[oO]$/,
  powershell: /^-(?:ep|ex\w*|w|windowstyle)$/i,
  python: /^-[WX]$/,
  javascript: /^(?:-r|--require|--import)$/,
};

export function programSource(language: Language, args: readonly string[]): ProgramSource {
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (arg === '-' || arg === '/dev/stdin' || (language === 'shell' && /^-[a-z]{0,5}s[a-z]{0,5}$/.test(arg))) break;
    if (language === 'powershell' && /^-(?:e|ec|en|enc\w*)$/i.test(arg)) return 'encoded';
    if (INLINE[language].test(arg)) {
      const rest = args.slice(args[at + 1] === '--' ? at + 2 : at + 1);
      if (rest.length === 0 || rest[0] === '-') break;
      return { text: language === 'powershell' ? rest.join(' ') : (rest[0] ?? '') };
    }
    if (TAKES_VALUE[language]?.test(arg)) at++;
    else if (language === 'python' && arg.startsWith('-m')) return { file: '' };
    else if (!arg.startsWith('-') && arg !== 'run') {
      return language === 'powershell' && !arg.endsWith('.ps1') ? { text: args.slice(at).join(' ') } : { file: arg };
    }
  }
  return 'input';
}
