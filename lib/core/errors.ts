/** 0: done or passed. 1: refused or failed. 2: could not run. */
export type ExitCode = 0 | 1 | 2;

export interface ErrorDetails {
  /** What to do next. */
  hint: string;
  file?: string;
  line?: number;
  /** 2 unless given. */
  exitCode?: 1 | 2;
  cause?: unknown;
}

/** The one error that the product raises. `code` is stable, and `message` starts with the file and line. */
export class RegistryError extends Error {
  override readonly name = 'RegistryError';
  readonly code: string;
  /** The message without the file and line. */
  readonly reason: string;
  readonly hint: string;
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly exitCode: 1 | 2;

  constructor(code: string, message: string, { hint, file, line, exitCode = 2, cause }: ErrorDetails) {
    super(file ? `${file}${line ? `:${line}` : ''}: ${message}` : message, { cause });
    this.code = code;
    this.reason = message;
    this.hint = hint;
    this.file = file;
    this.line = line;
    this.exitCode = exitCode;
  }
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SYSTEM_HINTS: Record<string, string> = {
  ENOSPC: 'Free some disk space, then run the command again.',
  EACCES: 'Check who owns that path and its permissions, then run the command again.',
  EPERM: 'Check who owns that path and its permissions, then run the command again.',
  EROFS: 'That file system is read-only. Choose a place that can be written.',
};

export function toRegistryError(error: unknown): RegistryError {
  if (error instanceof RegistryError) return error;
  if (error instanceof Error && 'syscall' in error) {
    const hint = SYSTEM_HINTS[errorCode(error) ?? ''] ?? 'Check that path, then run the command again.';
    return new RegistryError('io', error.message, { hint, cause: error });
  }
  const hint = 'This is a fault in agent-registry. Run again with --verbose, and report the output.';
  return new RegistryError('internal', errorMessage(error), { hint, cause: error });
}
