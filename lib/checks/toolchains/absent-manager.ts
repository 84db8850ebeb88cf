import path from 'node:path';
import fs from 'fs-extra';

/** pnpm and yarn take a word for a script of the package, or else for one of its programs. */
const STAND_IN = `#!/bin/sh
while case $1 in run | exec | -s | --silent) true ;; *) false ;; esac; do shift; done
name=$1
shift
[ "$(npm pkg get "scripts[$name]")" = '{}' ] && exec "node_modules/.bin/$name" "$@"
exec npm run "$name" -- "$@"
`;

/** It comes last on a command's PATH. */
export function standInsIn(scratch: string): string {
  return path.join(scratch, 'stand-ins');
}

/** Where npm runs the scripts of a project whose own package manager is not installed, those may still call that one by name. */
export function standInFor(manager: string, scratch: string): void {
  fs.outputFileSync(path.join(standInsIn(scratch), manager), STAND_IN, { mode: 0o755 });
}
