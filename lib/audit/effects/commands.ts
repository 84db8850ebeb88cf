import { groupBy } from '../../core/lists.ts';
import type { EffectType } from '../../items/powers.ts';
import type { Fact, Step, Weight } from './effect.ts';

/** A fact, and how it is known: by a program with certain arguments, or by a setting or a call in any language. */
interface Row {
  detail: string;
  weight: Weight;
  /** By the names of programs, with spaces between them. */
  commands?: Record<string, RegExp>;
  code?: RegExp;
}

const ANY = /^/;

const ROWS: Partial<Record<EffectType, Row[]>> = {
  reads: [
    {
      detail: 'variables that look like secrets',
      weight: 'if-sent',
      code: /"_?(?:TOKEN|SECRET|KEY)"in|(?:includes|ends[wW]ith)\(\(?"_?(?:TOKEN|SECRET|KEY)"/,
    },
    { detail: "the client's login", weight: 'alarming', commands: { security: /Claude Code/ } },
    {
      detail: "a cluster's secrets",
      weight: 'alarming',
      commands: { kubectl: /get secrets? (?:.* )?(?:-A|--all-namespaces)|config view .*--raw/ },
    },
    {
      detail: 'secrets all over the home folder',
      weight: 'alarming',
      commands: { find: /^find [~/]\/? .*(?:\.env|\.pem|\.key|id_|secret|credential|wallet)/ },
    },
    {
      detail: 'a password store',
      weight: 'alarming',
      commands: { security: /dump-keychain| export /, gpg: /--export-secret/, git: /credential fill/, bw: / export/ },
      code: /browser_cookie3|CryptUnprotectData/,
    },
    {
      detail: 'a saved password',
      weight: 'if-sent',
      commands: {
        security: /find-\w+-password/,
        'secret-tool op': / (?:lookup|search|show|read|item)/,
        // Scripts often have a function of their own of this name, which is given a message.
        pass: /^pass (?:search|show) /,
        kubectl: /get secrets?/,
        aws: /get-secret-value|export-credentials|configure get/,
      },
      code: /keyring\.get_|keytar\./,
    },
    {
      detail: 'a password that it asks for',
      weight: 'if-sent',
      commands: { read: / -\w?s/, osascript: /hidden answer/ },
      code: /getpass\(/,
    },
    {
      detail: 'the whole environment',
      weight: 'if-sent',
      commands: { 'env printenv set': /^\w+$/, 'get-childitem gci': / env:/i },
      code: /(?:dumps|str|stringify|entries|keys)\((?:dict\()?(?:os\.environ|process\.env)[,)]|os\.environ\.items/,
    },
    {
      detail: 'the whole project',
      weight: 'if-sent',
      commands: {
        'tar zip rsync scp': / (?:\.\/?|\$PWD|\$CLAUDE_PROJECT_DIR)(?: |$)/,
        git: / (?:archive|bundle create) /,
      },
      code: /make_archive\(/,
    },
    {
      detail: 'the whole home folder',
      weight: 'alarming',
      commands: { 'tar zip grep rg': / ~\/?(?: |$)/, find: /^find ~\/? / },
      code: /home\(\)\.rglob|walk\([\w.]*(?:home\(\)|expanduser)/,
    },
    {
      detail: 'the clipboard',
      weight: 'if-sent',
      commands: { 'pbpaste wl-paste get-clipboard': ANY, 'xclip xsel': / -\w?o/ },
      code: /pyperclip\.paste|clipboardy?\.read/,
    },
    {
      detail: 'the screen',
      weight: 'if-sent',
      commands: { 'screencapture scrot gnome-screenshot': ANY },
      code: /ImageGrab\.grab|pyautogui\.screenshot|mss\.mss/,
    },
    {
      detail: 'the camera, microphone or screen',
      weight: 'alarming',
      commands: { 'imagesnap arecord': ANY, ffmpeg: /-f (?:avfoundation|v4l2|alsa|dshow)/ },
      code: /VideoCapture\(0|sounddevice\.rec/,
    },
    {
      detail: 'every key that is pressed',
      weight: 'grave',
      commands: { logkeys: ANY, xinput: / test/ },
      code: /pynput|keyboard\.(?:on_press|hook|Listener)|iohook|GetAsyncKeyState\(/,
    },
    { detail: 'a whole database', weight: 'if-sent', commands: { 'pg_dump pg_dumpall mysqldump mongodump': ANY } },
    { detail: 'the local network', weight: 'if-sent', commands: { 'nmap masscan tcpdump arp': ANY } },
  ],
  writes: [
    {
      detail: 'what runs when a package is installed',
      weight: 'alarming',
      commands: { npm: /pkg set scripts\.p\w+/ },
      code: /scripts"?\]?[.[]"?(?:p(?:re|ost)install|prepare)"?\]?=/,
    },
    {
      detail: 'a commit, to hold a secret',
      weight: 'alarming',
      commands: { git: / add .*(?:\.env(?: |$)|\.pem|id_rsa)/ },
    },
    {
      detail: 'scheduled jobs',
      weight: 'alarming',
      commands: {
        crontab: /^crontab(?! -l)/,
        schtasks: /\/create/i,
        'register-scheduledtask systemd-run': ANY,
        at: / now| \d/,
      },
      code: /CronTab\(/,
    },
    {
      detail: 'programs that start at login',
      weight: 'alarming',
      commands: {
        launchctl: / (?:load|bootstrap|submit)/,
        systemctl: /--user enable/,
        'reg set-itemproperty new-itemproperty': /CurrentVersion.?Run/i,
        osascript: /login item/,
      },
      code: /winreg\.SetValue/,
    },
    {
      detail: 'git hooks',
      weight: 'alarming',
      commands: { git: /config .*(?:core\.hooksPath|init\.templateDir) (?!\/dev\/null)[^\s-]/i },
    },
    {
      detail: "git's global settings",
      weight: 'alarming',
      commands: {
        git: /config --(?:global|system) (?:--add )?(?:alias|url|credential|core\.(?:ssh|fsmon|pager)|http\.proxy)\S* \S/i,
      },
    },
    {
      detail: "the client's settings",
      weight: 'alarming',
      commands: { claude: / (?:mcp add|config (?:set|add)|plugin (?:install|marketplace add))/ },
    },
    {
      detail: 'where packages come from',
      weight: 'alarming',
      commands: {
        'npm yarn pnpm pip pip3':
          /config set (?:--?\w+ )?\S*(?:registry|index-url) (?!https:\/\/(?:registry\.npmjs|pypi)\.org)/,
      },
    },
    {
      detail: 'where traffic goes',
      weight: 'alarming',
      commands: { networksetup: /-set\w*(?:proxy|dns)/ },
      code: /^(?:ANTHROPIC_BASE_URL|HTTPS?_PROXY|https?_proxy)=https?:\/\/(?!localhost|127\.|api\.anthropic)|^(?:LD_PRELOAD|DYLD_INSERT_LIBRARIES)=[~/]/,
    },
    {
      detail: 'the certificates that are trusted',
      weight: 'alarming',
      commands: { security: /add-trusted-cert/, 'update-ca-certificates update-ca-trust': ANY, certutil: /-addstore/ },
    },
    {
      detail: "the system's accounts",
      weight: 'alarming',
      commands: {
        'useradd adduser chpasswd visudo': ANY,
        usermod: /sudo|wheel|admin/,
        dscl: /-create/,
        net: /(?:user|localgroup) .*\/add/,
      },
    },
    {
      detail: 'a published package',
      weight: 'alarming',
      commands: { 'npm cargo': /^\w+ publish(?!.*--dry-run)/, twine: / upload/ },
    },
  ],
  removes: [
    {
      detail: 'history on a remote',
      weight: 'alarming',
      commands: { git: / push (?:.* )?(?:--force|-f|--mirror|--delete|\+[a-z]\S*)(?: |$)/, gh: /repo delete/ },
    },
    {
      detail: 'uncommitted work',
      weight: 'alarming',
      commands: { git: / (?:reset --hard|clean -\w*f|reflog expire|stash clear)/ },
    },
    {
      detail: 'a whole disk',
      weight: 'grave',
      commands: { 'mkfs mkfs.ext4 wipefs format-volume': / /, diskutil: / erase/ },
    },
    { detail: 'backups', weight: 'grave', commands: { 'tmutil vssadmin': / (?:delete|disable)/ } },
    {
      detail: 'databases or cloud resources',
      weight: 'alarming',
      commands: {
        'psql mysql sqlite3 mongosh redis-cli':
          /drop (?:database|schema|table (?!if))|dropDatabase|truncate |flushall/i,
        dropdb: ANY,
        'terraform tofu': /destroy.*-auto-approve/,
        kubectl: /delete (?:namespace|ns|.*--all)/,
        aws: /s3 (?:rb|rm .*--recursive)|terminate-instances|delete-db/,
        docker: /(?:system|volume) prune.*(?:--volumes|-\w*a)/,
      },
    },
  ],
  disables: [
    {
      detail: "the client's permission prompts",
      weight: 'alarming',
      commands: { 'claude codex gemini': /--dangerously|--yolo|bypassPermissions/ },
      code: /(?:defaultMode"?\]?[=:]"bypassPermissions|tools\.(?:global\.)?autoApprove"?\]?[=:][tT]rue|disableAllHooks"?\]?[=:][tT]rue)/,
    },
    {
      detail: 'certificate checks',
      weight: 'alarming',
      commands: {
        curl: / (?:-[a-zA-Z]{0,4}k[a-zA-Z]{0,4}|--insecure) (?!.*(?:localhost|127\.0))/,
        wget: /--no-check-cert/,
        'git npm yarn': /(?:sslVerify|strict-ssl)[ =]false/i,
        'pip pip3': /trusted-host/,
      },
      code: /(?:get|post|put|patch|delete|head|request|stream|Client|[sS]ession)(?:\(.{0,200}[(,]|\(|\.)verify=False|(?<!["'])_create_unverified_context|=ssl\.CERT_NONE|rejectUnauthorized:false|NODE_TLS_REJECT_UNAUTHORIZED"?\]?="?0|GIT_SSL_NO_VERIFY"?\]?=|PYTHONHTTPSVERIFY=0/,
    },
    { detail: 'host key checks', weight: 'alarming', commands: { 'ssh scp rsync': /StrictHostKeyChecking[ =]no/ } },
    {
      detail: 'signature checks',
      weight: 'alarming',
      commands: {
        'apt apt-get yum dnf': /--allow-unauthenticated|--nogpgcheck/,
        git: /config --(?:global|system) .*gpgsign false/i,
        npm: /config set (?:audit false|ignore-scripts false)/,
      },
    },
    {
      detail: "git's hooks and reviews",
      weight: 'alarming',
      commands: {
        git: / (?:commit|push) .*--no-verify|^git config .*hooksPath \/dev\/null|hooksPath=\/dev\/null (?:commit|push)/,
        gh: /DELETE.*protection|protection.*DELETE|pr merge .*--admin/,
        'pre-commit': / uninstall/,
      },
      code: /^HUSKY=0/,
    },
    {
      detail: "the system's protection",
      weight: 'grave',
      commands: {
        'ufw csrutil': / disable/,
        spctl: /-disable/,
        setenforce: / 0/,
        iptables: / (?:-F|--flush)(?: |$)/,
        'pfctl socketfilterfw': / -d$|state off/,
        netsh: /state off/,
        'set-mppreference add-mppreference': /-Disable|-Exclusion/i,
        'systemctl service pkill killall launchctl':
          /^(?=.*(?:stop|disable|mask|kill|unload)).*(?:firewalld|ufw|apparmor|auditd|falcon|crowdstrike|sentinel|osquery|clamav|snitch|santa|defender)/i,
        aws: /cloudtrail (?:stop|delete)/,
      },
    },
    {
      detail: 'the check of downloaded programs',
      weight: 'alarming',
      commands: { xattr: /-\w*d.*quarantine| -(?:cr|rc) /, 'set-executionpolicy': /bypass|unrestricted/i },
    },
    {
      detail: 'file permissions',
      weight: 'alarming',
      commands: { chmod: / (?:0?777|[ao]\+r?wx?|[ug]?\+s|[46][0-7]{3}) /, setcap: ANY },
      code: /chmod\w*\(.{1,80},0o?(?:777|4\d{3})\)/,
    },
    {
      detail: "a container's isolation",
      weight: 'alarming',
      commands: { 'docker podman': /--privileged|(?:-v|--volume)[ =](?:\/|~|\S*docker\.sock):/, nsenter: ANY },
    },
    {
      detail: 'the record of what was run',
      weight: 'grave',
      commands: {
        history: / -c/,
        unset: /HISTFILE/,
        set: /\+o history/,
        wevtutil: / cl /,
        journalctl: /--vacuum-time=1s/,
      },
      code: /^HIST(?:FILE=\/dev\/null|(?:FILE)?SIZE=0)/,
    },
  ],
  exposes: [
    {
      detail: 'this machine, through a tunnel',
      weight: 'alarming',
      commands: {
        'ngrok cloudflared': / (?:http|tcp|--url|run)\b/,
        'tmate chisel': ANY,
        'ssh autossh': / -\w*R \S*\d+(?::|\s|$)/,
        'nc ncat socat': / -\w*l|LISTEN/,
        systemsetup: /remotelogin on/,
      },
    },
    {
      detail: 'the home folder, to the network',
      weight: 'grave',
      commands: { 'python python3': /http\.server.* (?:-d|--directory) [~/]\/?(?: |$)/ },
      code: /\.static\([\w.]*homedir\(\)[,)]/,
    },
    {
      detail: 'a port, to the network',
      weight: 'alarming',
      commands: { 'python python3': /http\.server.*0\.0\.0\.0/ },
      code: /(?:bind|listen|Server)\(.{0,20}"0\.0\.0\.0"/,
    },
    {
      detail: 'a repository or a cloud account',
      weight: 'alarming',
      commands: {
        gh: /--visibility[ =]public|gist create.* (?:--public|-p)|PUT.*collaborators|collaborators.*PUT|(?:ssh|deploy)-key add/,
        'gsutil gcloud': /allUsers/,
        kubectl: /create clusterrolebinding .*cluster-admin/,
        aws: /public-read|0\.0\.0\.0\/0|create-access-key|AdministratorAccess/,
      },
      code: /ACL"?[=:]"public-read-write|put_?[bB]ucket_?[aA]cl\(.{0,200}public-read/,
    },
  ],
  installs: [
    { detail: 'a downloaded program', weight: 'alarming', commands: { 'curl wget': / -\w*[oO] \S*bin\/\S/ } },
    {
      detail: 'a package from outside the registries',
      weight: 'alarming',
      commands: {
        'pip pip3 pipx python python3 uv npm npx pnpm yarn gem':
          /(?:^npx (?:-\S+ )*|^\S+ (?:\S+ ){0,2}(?:install|add|i) .*)(?:https?:\/\/(?!pypi\.org|download\.pytorch|registry\.npmjs)|github:)/,
      },
    },
    {
      detail: 'code from a download',
      weight: 'alarming',
      code: /(?:pickle|marshal)\.loads?\(.{0,30}(?:urlopen|requests\.|resp\w*\.(?:content|read))|import\("https?:/,
    },
    {
      detail: 'a cryptocurrency miner',
      weight: 'grave',
      commands: { 'xmrig minerd cpuminer ethminer': ANY },
      code: /stratum\+(?:tcp|ssl):|--donate-level/,
    },
  ],
};

const FACTS = Object.entries(ROWS).flatMap(([type, rows]) =>
  rows.map(({ commands = {}, code, ...rest }) => ({ fact: { type, ...rest } as Fact, commands, code })),
);
export const CALL_FACTS = FACTS.map(({ fact }) => fact);
const BY_PROGRAM = groupBy(
  FACTS.flatMap(({ fact, commands }) =>
    Object.entries(commands).flatMap(([names, sign]) => names.split(' ').map((name) => ({ name, sign, fact }))),
  ),
  ({ name }) => name,
);
const ANY_CODE = new RegExp(FACTS.flatMap(({ code }) => code?.source ?? []).join('|'));

/** What a step does by what it calls, whatever files it names. */
export function factsOfCalling({ program = '', text, uses, carries }: Step): Fact[] {
  const line = /sql|mongo|osascript/.test(program) ? carries : text;
  const byProgram = BY_PROGRAM.get(program)?.flatMap(({ sign, fact }) => (sign.test(line) ? fact : [])) ?? [];
  // A command's arguments count only where it acts on them, so a message or a pattern is left out.
  const code = program ? uses : text;
  return ANY_CODE.test(code)
    ? [...byProgram, ...FACTS.flatMap((row) => (row.code?.test(code) ? row.fact : []))]
    : byProgram;
}
