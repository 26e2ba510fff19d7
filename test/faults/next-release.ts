// The command line of a later release, whose one more migration rebuilds the table that the others refer to.
import { MIGRATIONS } from '../../src/main/store/migrations.ts'

const [table] = /CREATE TABLE demonstrations \(.*?\) STRICT;/s.exec(MIGRATIONS[0])!
MIGRATIONS.push(`
  ${table.replace('demonstrations', 'rebuilt')}
  INSERT INTO rebuilt SELECT * FROM demonstrations;
  DROP TABLE demonstrations;
  ALTER TABLE rebuilt RENAME TO demonstrations;
  ALTER TABLE demonstrations ADD COLUMN note TEXT;
  CREATE INDEX demonstrations_by_session ON demonstrations (session);
  CREATE INDEX demonstrations_for_search ON demonstrations (position, id, search_text);
`)
await import('../../src/cli/index.ts')
