import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';
import { PACKAGE_ROOT, world } from './world.ts';

type TarEntry = HeaderData & { content?: string };

/** A tarball with exactly these entries, even ones that `npm pack` would never write. */
export function tarball(entries: TarEntry[]) {
  const blocks = entries.flatMap(({ content = '', ...fields }) => {
    const body = Buffer.from(content);
    const header = Buffer.alloc(512);
    new Header({ type: 'File', mode: 0o644, size: body.length, ...fields }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

const SERVER = `
  const server = await require('verdaccio').runServer(JSON.parse(process.argv[1]));
  server.listen(0, '127.0.0.1', () => process.send(server.address().port));
  process.on('disconnect', () => process.exit());`;

/** Verdaccio on loopback, with no uplink. Packages of the scope `@private` need the token. */
export async function startNpmRegistry() {
  const w = world({}, { keep: true });
  const config = {
    configPath: w.at('config.yaml'),
    self_path: w.root,
    storage: w.at('storage'),
    auth: { htpasswd: { file: w.at('htpasswd') } },
    uplinks: {},
    packages: {
      '@private/*': { access: '$authenticated', publish: '$all' },
      '**': { access: '$all', publish: '$all' },
    },
    web: { enable: false },
    log: { type: 'stdout', level: 'fatal' },
    max_body_size: '100mb',
  };
  const child = spawn(process.execPath, ['-e', `(async () => {${SERVER}})()`, JSON.stringify(config)], {
    cwd: PACKAGE_ROOT,
    env: w.env,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const [port] = await Promise.race([once(child, 'message'), exited.then(() => [])]);
  if (!port) throw new Error('verdaccio did not start');
  const url = `http://127.0.0.1:${port}/`;

  async function put(route: string, body: object, headers = {}) {
    const request = { method: 'PUT', headers: { 'content-type': 'application/json', ...headers } };
    const response = await fetch(url + route, { ...request, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  }
  const { token } = (await put('-/user/org.couchdb.user:test', { name: 'test', password: 'test-password' })) as {
    token: string;
  };

  return {
    url,
    token,
    /** Where the registry keeps a tarball, for a test that tampers with it. */
    stored: (name: string, version: string) => w.at('storage', name, `${path.basename(name)}-${version}.tgz`),
    async publish(name: string, version: string, files: Record<string, string>, more: TarEntry[] = [], fields = {}) {
      const all = Object.entries({ 'package.json': JSON.stringify({ name, version, ...fields }), ...files });
      const bytes = tarball([...all.map(([file, content]) => ({ path: `package/${file}`, content })), ...more]);
      const file = `${path.basename(name)}-${version}.tgz`;
      const integrity = `sha512-${createHash('sha512').update(bytes).digest('base64')}`;
      const shasum = createHash('sha1').update(bytes).digest('hex');
      const dist = { tarball: `${url}${name}/-/${file}`, integrity, shasum };
      const packument = {
        name,
        'dist-tags': { latest: version },
        versions: { [version]: { name, version, ...fields, dist } },
        _attachments: { [file]: { data: bytes.toString('base64'), length: bytes.length } },
      };
      await put(name.replace('/', '%2f'), packument, { authorization: `Bearer ${token}` });
      return integrity;
    },
    async stop() {
      child.kill();
      await exited;
      w.remove();
    },
  };
}
