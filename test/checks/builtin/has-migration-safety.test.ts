import { describe, expect, test } from 'vitest';
import { readAlembic } from '../../../lib/checks/migrations/alembic.ts';
import { readDjango } from '../../../lib/checks/migrations/django.ts';
import { readSql } from '../../../lib/checks/migrations/sql.ts';
import { changed } from '../../support/change.ts';

const NAME = 'has-migration-safety';
const kinds = (steps: { kind: string }[]) => steps.map(({ kind }) => kind).join(' ');
const django = (operations: string) =>
  `from django.db import migrations, models\n\nclass Migration(migrations.Migration):\n    operations = [\n        ${operations}\n    ]\n`;
const alembic = (up: string) =>
  `from alembic import op\n\ndef upgrade():\n    ${up}\n\ndef downgrade():\n    op.drop_table('users')\n`;

describe('reading migrations', () => {
  test.each([
    ['DROP TABLE users', 'drop'],
    ['ALTER TABLE użytkownicy DROP a; DROP TABLE übersicht', 'drop drop'],
    [`ALTER TABLE $\{schema}.t DROP a; ALTER TABLE {{ .Prefix }}t DROP a; ALTER TABLE $(s).t DROP a`, 'drop drop drop'],
    ['ALTER TABLE public . t DROP a', 'drop'],
    [`ALTER TABLE t ADD "it's" int; DROP TABLE u`, 'drop'],
    ["COMMENT ON TABLE t IS $$don't$$; DROP TABLE u", 'drop'],
    ['ALTER TABLE t ADD (a int DEFAULT 0, b numeric(9, 2) NOT NULL)', 'notNull'],
    ['ALTER TABLE t SET SCHEMA old', 'rename'],
    ['ALTER TABLE t ADD FULLTEXT INDEX f (a), ADD CONSTRAINT x EXCLUDE USING gist (a WITH =)', 'index index'],
    ['DROP SEQUENCE s; DROP TYPE mood', 'removal removal'],
    ['DROP FUNCTION IF EXISTS f(int); CREATE FUNCTION f(a text) RETURNS int AS $$ SELECT 1 $$', ''],
    ['alter table "public"."Users"\n  drop /* hidden */ email', 'drop'],
    ['ALTER TABLE t ADD a numeric(9, 2), DROP COLUMN b, RENAME c TO d', 'drop rename'],
    ["UPDATE t SET a = 'it\\'s', b = 'C:\\'; DROP TABLE u", 'drop'],
    ['ALTER TABLE t ADD a int\nDROP TABLE u', 'drop'],
    ['ALTER TABLE t CHANGE COLUMN a b int', 'rename'],
    ['DO $$ BEGIN ALTER TABLE t DROP COLUMN a; END $$', 'drop'],
    ['ALTER TABLE t ADD COLUMN a int NOT NULL -- DEFAULT 0', 'notNull'],
    ['ALTER TABLE t ADD a int DEFAULT 0, ADD b int NOT NULL', 'notNull'],
    ['ALTER TABLE t ALTER COLUMN a SET NOT NULL', 'notNull'],
    ['ALTER TABLE t ADD COLUMN serial text NOT NULL, ADD "default" int NOT NULL', 'notNull notNull'],
    ['ALTER TABLE t ADD a int NOT NULL REFERENCES u ON DELETE SET DEFAULT', 'notNull'],
    ['DELETE FROM t; DELETE FROM u WHERE a = 1; DROP TYPE mood CASCADE', 'drop drop'],
    ['REINDEX TABLE t; REINDEX TABLE CONCURRENTLY u', 'index'],
    ['# drop table t\nALTER TABLE t ADD a serial NOT NULL', ''],
    ['CREATE UNIQUE INDEX IF NOT EXISTS i ON t (a)', 'index'],
    ['CREATE INDEX ON t(a)', 'index'],
    ['CREATE INDEX"i"ON"t"(a); CREATE INDEX`i`ON`t`(a); CREATE INDEX[i]ON[dbo].[t](a)', 'index index index'],
    ['ALTER TABLE"t"DROP"a"; DROP TABLE"u"; CREATE INDEX CONCURRENTLY"i"ON"t"(a)', 'drop drop'],
    ['CREATE INDEX online ON t (online)', 'index'],
    ['ALTER TABLE t ADD CONSTRAINT u UNIQUE (a)', 'index'],
    ['ALTER TABLE t ALTER COLUMN a TYPE bigint', 'alter'],
    ["DO $$ BEGIN EXECUTE 'DROP TABLE t'; END $$", 'dynamic'],
    ["ALTER TABLE t ADD a text NOT NULL DEFAULT 'drop table x; --'", ''],
    ['-- DROP TABLE t;\nCREATE INDEX CONCURRENTLY i ON t (a)', ''],
    ['CREATE INDEX i ON t (a) ALGORITHM=INPLACE LOCK=NONE', ''],
    ['ALTER TABLE t ALTER a DROP NOT NULL, ALTER b DROP DEFAULT, DROP CONSTRAINT c', ''],
    ['ALTER TABLE t ADD CONSTRAINT c CHECK (a IS NOT NULL) NOT VALID', ''],
    ['CREATE FUNCTION f() RETURNS void AS $$ BEGIN\n NULL;\n DROP TABLE t; END $$ LANGUAGE plpgsql', ''],
    ['-- +goose Up\nALTER TABLE t ADD a int;\n-- +goose Down\nALTER TABLE t DROP a;', ''],
  ])('SQL: %s', (sql, expected) => {
    expect(kinds(readSql(sql))).toBe(expected);
  });

  test.each([
    ["migrations.RemoveField(model_name='user', name='age'), migrations.RenameModel('A', 'B')", 'drop rename'],
    ["migrations.AddField('user', 'age', models.IntegerField(help_text='null=True'))", 'notNull'],
    ["migrations.AddField('user', 'age', models.IntegerField(default=0), preserve_default=False)", 'notNull'],
    ["migrations.AlterIndexTogether('user', {('a', 'b')})", 'index'],
    ["migrations.AddIndex('user', models.Index(fields=['age']))", 'index'],
    ["migrations.RunSQL('ALTER TABLE t ' 'DROP COLUMN a')", 'drop'],
    ["migrations.AlterField('user', 'age', models.IntegerField())", 'alter'],
    ["migrations.AddField('user', 'age', models.IntegerField(null=True)),  # not RemoveField()", ''],
    ["migrations.AddField('user', 'age', models.IntegerField(default=0))", ''],
    ["AddIndexConcurrently('user', models.Index(fields=['age']))", ''],
    ["migrations.RunSQL('ALTER TABLE t ADD a int', reverse_sql='ALTER TABLE t DROP a')", ''],
    ["migrations.SeparateDatabaseAndState(state_operations=[migrations.RemoveField('user', 'age')])", ''],
  ])('Django: %s', (operations, expected) => {
    expect(kinds(readDjango(django(operations)))).toBe(expected);
  });

  test.each([
    ["op.drop_column('t', 'a')", 'drop'],
    ["op.get_bind().exec_driver_sql ('DROP TABLE t')", 'drop'],
    ["op.add_column('t', sa.Column('a', sa.Integer(), primary_key=True))", 'index'],
    ["with op.batch_alter_table('t') as batch:\n        batch.alter_column('a', new_column_name='b')", 'rename'],
    ["op.add_column('t', sa.Column('a', sa.Integer(), nullable=False, default=0))", 'notNull'],
    ["op.create_index(op.f('i'), 't', ['a'])", 'index'],
    ['op.execute(sa.text("""\n    DROP TABLE t\n    """))', 'drop'],
    ["op.execute(f'{verb} TABLE t')", 'dynamic'],
    ["op.add_column('t', sa.Column('a', sa.Integer(), nullable=False, server_default='0'))", ''],
    ["op.alter_column('t', 'a', existing_nullable=False, nullable=True)", ''],
    ["op.create_index('i', 't', ['a'], postgresql_concurrently=True)", ''],
  ])('Alembic: %s', (up, expected) => {
    expect(kinds(readAlembic(alembic(up)))).toBe(expected);
  });
});

const BASE = { 'migrations/0001_old.sql': 'DROP TABLE legacy;\n' };

test('passes anything on a new table, and leaves old and down migrations alone', async () => {
  const result = await changed(BASE, {
    'migrations/0002_pets.sql': 'CREATE TABLE pets (id int NOT NULL);\nCREATE INDEX ON public.pets (id);\n',
    'migrations/0002_pets.down.sql': 'DROP TABLE pets;\n',
    'db/versions/ab12_toys.py': alembic("op.create_table('toys')\n    op.create_index('i', 'toys', ['a'])"),
  }).decide(NAME);
  expect(result).toMatchObject({ status: 'pass', evidence: expect.stringContaining('2 migrations') });
});

test('fails with the file, the line and the safe way', async () => {
  const change = {
    'shop/migrations/0002_age.py': django("migrations.RemoveField('user', 'age')").replaceAll('\n', '\r\n'),
  };
  const result = await changed(BASE, change, { commit: false }).decide(NAME);
  expect(result).toMatchObject({ status: 'fail', value: 1 });
  expect(result.evidence).toMatch(/\nshop\/migrations\/0002_age\.py:5 .*drop it in a later release/);
});

test.each([
  ['added to an old migration', { 'migrations/0001_old.sql': 'DROP TABLE legacy;\nDROP TABLE users;\n' }],
  [
    'behind CREATE TABLE IF NOT EXISTS',
    { 'migrations/2.sql': 'CREATE TABLE IF NOT EXISTS users (a int);\nDROP TABLE users;' },
  ],
])('catches a drop %s', async (_, change) => {
  expect(await changed(BASE, change).decide(NAME)).toMatchObject({ status: 'fail', value: 1 });
});

test.each([
  ['db/20240101.up.sql', 'fail'],
  ['db/migrate/20240101_age.rb', 'needs-review'],
  ['reports/monthly.sql', 'needs-review'],
])('%s is %s', async (file, status) => {
  expect((await changed(BASE, { [file]: 'DROP TABLE users;' }).decide(NAME)).status).toBe(status);
});

test.each([
  ['db/remove_email.sql', 'fail'],
  ['db/schema/002.sql', 'fail'],
  ['migrations/0002_shut_down.sql', 'fail'],
  ['migrations/0001_old_down.sql', 'not-applicable'],
])('a dropped column in %s is %s', async (file, status) => {
  expect((await changed(BASE, { [file]: 'ALTER TABLE users DROP email;' }).decide(NAME)).status).toBe(status);
});

test('a script that drops only the tables that it makes is no migration', async () => {
  const script = 'DROP TABLE IF EXISTS sums;\nCREATE TEMP TABLE sums (a int);\n-- DROP TABLE users;\n';
  expect((await changed(BASE, { 'reports/monthly.sql': script }).decide(NAME)).status).toBe('not-applicable');
});
