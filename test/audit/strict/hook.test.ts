import { ruleCases } from '../../support/rule-cases.ts';

const hook = (script: string) => ({ '.claude/hooks/lint.sh': `#!/bin/bash\n${script}\n` });

const registered = (event: string, matcher: string, script: string) => ({
  ...hook(script),
  '.claude/settings.json': JSON.stringify({
    hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: '.claude/hooks/lint.sh' }] }] },
  }),
});

ruleCases('hook/advisory', {
  'fails a bare exit after a failure': [hook('cd src || exit\nexit 0'), 'FAIL', 'bare `exit`'],
  'fails a bare exit at the end': [hook('lint\nexit'), 'FAIL', 'bare `exit`'],
  'passes a bare exit after a success': [hook('[ -z "$1" ] && exit\necho done\nexit'), 'PASS'],
  'passes an exit in a comment, a message, awk or a here-document': [
    hook("# exit 1\necho 'exit 2'\nawk '{ exit 3 }' f\ncat <<END\nexit 4\nEND\nexit 0"),
    'PASS',
  ],
  'fails an exit in a function': [hook('stop() {\n  exit 1\n}\nexit 0'), 'FAIL', '`1`'],
  'fails an exit in a branch': [hook('if lint; then :; else exit 2; fi\nexit 0'), 'FAIL', '`2`'],
  'fails an exit in a case': [hook('case "$1" in\n  *.ts) exit 2 ;;\nesac\nexit 0'), 'FAIL', '`2`'],
  'fails a status that is passed on': [hook('lint\nexit "$?"'), 'FAIL', '`$?`'],
  'fails an ending that can fail': [hook('npm run lint'), 'FAIL', 'last command'],
  'passes an ending that cannot': [hook('npm run lint || true'), 'PASS'],
  'warns of set -e': [hook('set -euo pipefail\nlint\nexit 0'), 'WARN'],
  'passes set -u': [hook('set -uo pipefail\nlint\nexit 0'), 'PASS'],
  'passes a trap that exits 0': [hook("set -e\ntrap 'exit 0' EXIT\nexit 1"), 'PASS'],
});

ruleCases('hook/input', {
  'is asked of a hook that is registered on a file tool': [
    registered('PostToolUse', 'Edit|Write', 'lint'),
    'WARN',
    'stdin',
  ],
  'is not asked of one on another tool': [registered('PreToolUse', 'Bash', 'echo "$file"'), 'N/A'],
  'is not asked of one on another event': [registered('SessionStart', '', 'echo "$file"'), 'N/A'],
  'wants the path from the payload': [
    registered('PostToolUse', 'Edit', 'input=$(cat)\nfile_path=$1'),
    'WARN',
    '`file_path`',
  ],
  'reads the script when the settings do not parse': [{ ...hook('wc "$FILE"'), '.claude/settings.json': '{' }, 'WARN'],
});

ruleCases('hook/filter', {
  'takes a pattern': [registered('PostToolUse', 'Edit', '[[ $f =~ \\.(ts|js)$ ]] || exit 0'), 'PASS'],
  'does not take a comment': [registered('PostToolUse', 'Edit', '# only *.ts\nlint'), 'WARN'],
});
